package deskjudge;

import java.lang.reflect.Array;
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
    private final Table table;

    /** `kind` is the problem's type, which also decides how a value declared as Object is read. */
    Arguments(String kind, Type type, List<Table> tables) {
        raw = raw(type);
        name = raw == Object.class ? kind : name(raw);
        boolean isArray = kind.endsWith("[]");
        Type element = element(type) == null ? Object.class : element(type);
        elements = isArray ? new Arguments(kind.substring(0, kind.length() - 2), element, tables) : null;
        table = isArray ? null : Table.of(kind, tables);
        if (table != null) table.declare(raw);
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
        // The first half of a round trip may have returned null, which LeetCode passes on to the second.
        if (!raw.isPrimitive() && in.eatNull()) return null;
        if (table != null) return table.node((int) in.integer());
        if (elements != null) return container(in);
        switch (name) {
            case "int": return Math.toIntExact(in.integer());
            case "long": return in.integer();
            case "double": return Parser.real(in.word());
            case "bool": return in.word().equals("true");
            case "char": return in.string().charAt(0);
            case "string": return in.string();
            default:
                // An object with the supplied functions, for which the request holds a 0.
                in.integer();
                return Caller.instance(raw);
        }
    }

    private Object container(Parser in) throws ReflectiveOperationException {
        in.eat('[');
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
}
