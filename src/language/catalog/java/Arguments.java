package deskjudge;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Reads arguments of one type that the submission declares, such as int[] or List&lt;Integer&gt;. */
final class Arguments {
    private final Class<?> raw;
    private final String name;
    /** Reads the elements; null for a type that has none. */
    private final Arguments elements;
    /** Null for a type that is no node. */
    private final Maker maker;

    Arguments(Type type) throws ReflectiveOperationException {
        raw = raw(type);
        name = name(raw);
        maker = name.equals("TreeNode") || name.equals("ListNode") ? new Maker(raw) : null;
        if (raw == Object.class) elements = this;
        else elements = maker != null || element(type) == null ? null : new Arguments(element(type));
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof GenericArrayType) return Array.newInstance(raw(element(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** The elements' type, or null for a type that has none. */
    private static Type element(Type type) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (!Iterable.class.isAssignableFrom(raw(type))) return raw(type).getComponentType();
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class;
    }

    /** The problem's name for a Java type. */
    private static String name(Class<?> type) {
        if (type == int.class || type == Integer.class) return "int";
        if (type == long.class || type == Long.class) return "long";
        if (type == double.class || type == Double.class) return "double";
        if (type == boolean.class || type == Boolean.class) return "bool";
        if (type == char.class || type == Character.class) return "char";
        if (type == String.class || type == CharSequence.class) return "string";
        return type.getSimpleName();
    }

    /** 1 if `type` is the problem's type `wanted`, 0 if it can stand for it, else -1. */
    static int fit(String wanted, Type type) {
        if (raw(type) == Object.class) return 0;
        if (wanted.endsWith("[]")) return element(type) == null ? -1 : fit(wanted.substring(0, wanted.length() - 2), element(type));
        String given = name(raw(type));
        if (given.equals(wanted)) return 1;
        boolean isInteger = wanted.equals("int") || wanted.equals("long");
        boolean isNumber = given.equals("int") || given.equals("long") || given.equals("double");
        return isInteger && isNumber || wanted.equals("char") && given.equals("string") ? 0 : -1;
    }

    Object read(Parser in) throws ReflectiveOperationException {
        switch (name) {
            case "int": return Math.toIntExact(in.integer());
            case "long": return in.integer();
            case "double": return Parser.real(in.word());
            case "bool": return in.word().equals("true");
            case "char": return in.string().charAt(0);
            case "string": return in.string();
            case "TreeNode": return nodes(in, field(raw, "left"), field(raw, "right"));
            case "ListNode": return nodes(in, field(raw, "next"));
            default: return in.eat('[') ? container(in) : untyped(in);
        }
    }

    private Object container(Parser in) throws ReflectiveOperationException {
        if (raw == int[].class) {
            int[] numbers = new int[in.countNumbers()];
            for (int index = 0; !in.eat(']'); index++) numbers[index] = Math.toIntExact(in.integer());
            return numbers;
        }
        List<Object> items = new ArrayList<>();
        while (!in.eat(']')) items.add(elements.read(in));
        if (!raw.isArray()) return raw.isInstance(items) ? items : new LinkedList<>(items);
        Object array = Array.newInstance(elements.raw, items.size());
        if (array instanceof Object[]) return items.toArray((Object[]) array);
        for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
        return array;
    }

    /** A value for a parameter that is declared as Object. */
    private static Object untyped(Parser in) {
        if (in.peek() == '"') return in.string();
        if (in.peek() == 't' || in.peek() == 'f') return in.word().equals("true");
        String word = in.word();
        if (word.equals("null")) return null;
        if (!word.matches("-?[0-9]+")) return Parser.real(word);
        long number = Long.parseLong(word);
        if (number == (int) number) return (int) number;
        return number;
    }

    static Field field(Class<?> type, String name) throws NoSuchFieldException {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            if (type.getSuperclass() == null) throw absent;
            return field(type.getSuperclass(), name);
        }
    }

    /** Makes nodes with the shortest constructor of a class that the submission may have defined itself. */
    private static final class Maker {
        private Constructor<?> constructor;
        private final Object[] arguments;
        private final Field value;

        Maker(Class<?> type) throws ReflectiveOperationException {
            for (Constructor<?> other : type.getDeclaredConstructors()) {
                if (constructor == null || other.getParameterCount() < constructor.getParameterCount()) constructor = other;
            }
            constructor.setAccessible(true);
            Class<?>[] types = constructor.getParameterTypes();
            arguments = new Object[types.length];
            for (int index = 0; index < types.length; index++) {
                if (types[index].isPrimitive()) arguments[index] = Array.get(Array.newInstance(types[index], 1), 0);
                else if (types[index] == type.getEnclosingClass()) arguments[index] = Caller.instance(types[index]);
            }
            value = field(type, "val");
        }

        Object make(int label) throws ReflectiveOperationException {
            Object node = constructor.newInstance(arguments);
            value.set(node, label);
            return node;
        }
    }

    /** Reads a level order. A list is a tree whose nodes have one link. */
    private Object nodes(Parser in, Field... links) throws ReflectiveOperationException {
        List<Object> order = new ArrayList<>();
        in.eat('[');
        for (int link = -1; !in.eat(']'); link++) {
            if (in.peek() == 'n') {
                in.word();
                continue;
            }
            Object node = maker.make((int) in.integer());
            if (link >= 0) links[link % links.length].set(order.get(link / links.length), node);
            order.add(node);
        }
        return order.isEmpty() ? null : order.get(0);
    }
}
