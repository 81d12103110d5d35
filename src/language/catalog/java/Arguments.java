package deskjudge;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/** Turns parsed values into the types that the submission declares, such as int[] or List&lt;Integer&gt;. */
final class Arguments {
    private Arguments() {}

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

    static Object convert(Object value, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        if (!(value instanceof List)) return scalar(value, name(raw));
        List<?> items = (List<?>) value;
        if (name(raw).equals("TreeNode")) return tree(items, raw);
        if (name(raw).equals("ListNode")) return list(items, raw);
        Type element = raw == Object.class ? raw : element(type);
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                if (element == int.class) ((int[]) array)[index] = Math.toIntExact((Long) items.get(index));
                else Array.set(array, index, convert(items.get(index), element));
            }
            return array;
        }
        Collection<Object> collection = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
        for (Object item : items) collection.add(convert(item, element));
        return collection;
    }

    private static Object scalar(Object value, String name) {
        switch (name) {
            case "int": return Math.toIntExact((Long) value);
            case "double": return ((Number) value).doubleValue();
            case "char": return ((String) value).charAt(0);
            case "Object": return value instanceof Long && (Long) value == ((Long) value).intValue() ? scalar(value, "int") : value;
            default: return value;
        }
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

        Object make(Object label) throws ReflectiveOperationException {
            Object node = constructor.newInstance(arguments);
            value.set(node, ((Long) label).intValue());
            return node;
        }
    }

    private static Object tree(List<?> labels, Class<?> type) throws ReflectiveOperationException {
        Maker maker = new Maker(type);
        Field[] links = {field(type, "left"), field(type, "right")};
        List<Object> order = new ArrayList<>();
        for (int position = 0; position < labels.size(); position++) {
            if (labels.get(position) == null) continue;
            Object node = maker.make(labels.get(position));
            if (position > 0) links[(position - 1) % 2].set(order.get((position - 1) / 2), node);
            order.add(node);
        }
        return order.isEmpty() ? null : order.get(0);
    }

    private static Object list(List<?> labels, Class<?> type) throws ReflectiveOperationException {
        Maker maker = new Maker(type);
        Field next = field(type, "next");
        Object head = null;
        for (int position = labels.size() - 1; position >= 0; position--) {
            Object node = maker.make(labels.get(position));
            next.set(node, head);
            head = node;
        }
        return head;
    }
}
