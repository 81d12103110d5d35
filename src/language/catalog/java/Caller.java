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
    /** What the request asks for: the function, or the constructor and then methods. */
    private final List<Target> targets = new ArrayList<>();
    private final List<Object[]> arguments = new ArrayList<>();
    private Object[] results;
    private long snapshotBytes;

    Caller(ClassLoader loader, List<String> manifest) throws ClassNotFoundException {
        String[] target = manifest.get(0).split(" ");
        isClass = target[0].equals("class");
        owner = Class.forName(target[1], false, loader);
        for (String line : manifest.subList(1, manifest.size())) calls.add(line.split(" "));
    }

    /** A method or a constructor, with the means to read its arguments. */
    private static final class Target {
        final Executable callee;
        final boolean isVoid;
        /** The index of the argument that holds the result, or -1. */
        final int changed;
        private final Arguments[] parameters;

        Target(Executable callee, String[] call) throws ReflectiveOperationException {
            this.callee = callee;
            isVoid = call[1].equals("void");
            changed = call[1].startsWith("#") ? Integer.parseInt(call[1].substring(1)) : -1;
            Type[] types = callee.getGenericParameterTypes();
            parameters = new Arguments[call.length - 2];
            // Counted from the end, because an inner class's constructor takes its outer object first.
            for (int back = 1; back <= parameters.length; back++) {
                parameters[parameters.length - back] = new Arguments(types[types.length - back]);
            }
        }

        Object[] read(Parser in) throws ReflectiveOperationException {
            Object[] values = new Object[callee.getParameterCount()];
            int index = values.length - parameters.length;
            in.eat('[');
            for (Arguments parameter : parameters) values[index++] = parameter.read(in);
            in.eat(']');
            return values;
        }

        Object invoke(Object object, Object[] values) throws ReflectiveOperationException {
            Object result = ((Method) callee).invoke(object, values);
            if (changed >= 0) return values[changed];
            return isVoid ? null : result;
        }
    }

    /** Builds the arguments of every call. */
    void read(Parser in) throws ReflectiveOperationException {
        if (isClass) readNames(in);
        else targets.add(new Target(method(calls.get(0)), calls.get(0)));
        for (Target target : targets) arguments.add(target.read(in));
        results = new Object[targets.size()];
    }

    /** Reads which of a design class's methods are called, up to the arguments. */
    private void readNames(Parser in) throws ReflectiveOperationException {
        Map<String, Target> methods = new HashMap<>();
        for (String[] call : calls.subList(1, calls.size())) methods.put(call[0], new Target(method(call), call));
        targets.add(new Target(choose(Arrays.asList(owner.getDeclaredConstructors()), calls.get(0)), calls.get(0)));
        in.eat('[');
        in.eat('[');
        in.string();
        while (!in.eat(']')) targets.add(methods.get(in.string()));
        in.eat('[');
    }

    /** Runs the submission, and returns the protocol's `end` line. */
    String call(Meter meter) throws ReflectiveOperationException {
        meter.start();
        Class.forName(owner.getName(), true, owner.getClassLoader());
        Target first = targets.get(0);
        Object object = isClass || Modifier.isStatic(first.callee.getModifiers()) ? null : instance(owner);
        meter.loaded();
        if (isClass) driveClass((Constructor<?>) first.callee, meter);
        else results[0] = first.invoke(object, arguments.set(0, null));
        return meter.stop(snapshotBytes);
    }

    private void driveClass(Constructor<?> constructor, Meter meter) throws ReflectiveOperationException {
        Object[] values = arguments.get(0);
        if (hidden(constructor) > 0) values[0] = instance(owner.getEnclosingClass());
        Object object = constructor.newInstance(values);
        for (int index = 1; index < results.length; index++) {
            Object result = targets.get(index).invoke(object, arguments.get(index));
            results[index] = isImmutable(result) ? result : snapshot(result, meter);
        }
    }

    private static boolean isImmutable(Object value) {
        return value == null || value instanceof Number || value instanceof Boolean || value instanceof Character
            || value instanceof String;
    }

    /** A later call may change an array or a node that this one returned, so it is written down at once. */
    private Printer snapshot(Object result, Meter meter) throws ReflectiveOperationException {
        meter.pause();
        Printer printer = new Printer();
        printer.print(result, 0);
        snapshotBytes += printer.size();
        meter.resume();
        return printer;
    }

    String answer() throws ReflectiveOperationException {
        Printer printer = new Printer();
        printer.print(isClass ? results : results[0], 0);
        return printer.toString();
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
