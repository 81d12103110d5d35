package deskjudge;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what the manifest names in the submission, and calls it. */
final class Caller {
    private final boolean isClass;
    private final Class<?> owner;
    /** Each call's words: its name, its result, and its parameters' types. */
    private final List<String[]> calls = new ArrayList<>();
    private final Printer printer = new Printer();

    Caller(ClassLoader loader, List<String> manifest) throws ClassNotFoundException {
        String[] target = manifest.get(0).split(" ");
        isClass = target[0].equals("class");
        owner = Class.forName(target[1], false, loader);
        for (String line : manifest.subList(1, manifest.size())) calls.add(line.split(" "));
    }

    String answer(List<?> request) throws ReflectiveOperationException {
        if (isClass) {
            driveClass((List<?>) request.get(0), (List<?>) request.get(1));
        } else {
            Method method = method(calls.get(0));
            invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner), method, calls.get(0), request);
        }
        return printer.toString();
    }

    private void driveClass(List<?> names, List<?> arguments) throws ReflectiveOperationException {
        Map<String, String[]> declared = new HashMap<>();
        Map<String, Method> methods = new HashMap<>();
        for (String[] call : calls.subList(1, calls.size())) {
            declared.put(call[0], call);
            methods.put(call[0], method(call));
        }
        Constructor<?> constructor = choose(Arrays.asList(owner.getDeclaredConstructors()), calls.get(0));
        Object[] values = convert(constructor, (List<?>) arguments.get(0));
        if (hidden(constructor) > 0) values[0] = instance(owner.getEnclosingClass());
        Object object = constructor.newInstance(values);
        printer.append("[null");
        for (int index = 1; index < names.size(); index++) {
            printer.append(",");
            invoke(object, methods.get(names.get(index)), declared.get(names.get(index)), (List<?>) arguments.get(index));
        }
        printer.append("]");
    }

    private void invoke(Object object, Method method, String[] call, List<?> arguments) throws ReflectiveOperationException {
        Object[] values = convert(method, arguments);
        Object result = method.invoke(object, values);
        if (call[1].startsWith("#")) result = values[Integer.parseInt(call[1].substring(1))];
        printer.print(call[1].equals("void") ? null : result, 0);
    }

    private static Object[] convert(Executable callee, List<?> arguments) throws ReflectiveOperationException {
        Type[] types = callee.getGenericParameterTypes();
        Object[] values = new Object[callee.getParameterCount()];
        // Counted from the end, because an inner class's constructor takes its outer object first.
        for (int back = 1; back <= arguments.size(); back++) {
            values[values.length - back] = Arguments.convert(arguments.get(arguments.size() - back), types[types.length - back]);
        }
        return values;
    }

    private static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    private static int hidden(Executable callee) {
        return callee instanceof Constructor && isInner(callee.getDeclaringClass()) ? 1 : 0;
    }

    /** An object made by the constructor without parameters. */
    static Object instance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = choose(Arrays.asList(type.getDeclaredConstructors()), new String[] {type.getName(), ""});
        return isInner(type) ? constructor.newInstance(instance(type.getEnclosingClass())) : constructor.newInstance();
    }

    private Method method(String[] call) {
        List<Method> named = new ArrayList<>();
        for (Class<?> type = owner; type != null && type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                boolean isVisible = type.getClassLoader() != null || Modifier.isPublic(method.getModifiers());
                if (isVisible && method.getName().replace("_", "").equalsIgnoreCase(call[0].replace("_", ""))) named.add(method);
            }
        }
        return choose(named, call);
    }

    /** The overload that fits the problem's types best, and of equals the public one. */
    private static <T extends Executable> T choose(List<T> overloads, String[] call) {
        T best = null;
        int bestScore = -1, arity = call.length - 2;
        for (T overload : overloads) {
            if (overload.getParameterCount() - hidden(overload) != arity || overload.isSynthetic()) continue;
            Type[] types = overload.getGenericParameterTypes();
            int score = (Modifier.isPublic(overload.getModifiers()) ? 1 : 0) + (overload.getName().equals(call[0]) ? 2 : 0);
            for (int back = 1; back <= arity && score >= 0; back++) {
                int fit = Arguments.fit(call[call.length - back], types[types.length - back]);
                score = fit < 0 ? -1 : score + 4 * fit;
            }
            if (score > bestScore) {
                best = overload;
                bestScore = score;
            }
        }
        if (best == null) {
            String types = String.join(", ", Arrays.asList(call).subList(2, call.length));
            throw new Driver.Refusal("missing `" + call[0] + "(" + types + ")` is not defined with these parameters");
        }
        best.setAccessible(true);
        return best;
    }
}
