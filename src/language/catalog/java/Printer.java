package deskjudge;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes results in LeetCode notation. Nothing here recurses over a tree or a list. */
final class Printer {
    private static final int MAX_DEPTH = 64;
    private static final List<String> NODES = Arrays.asList("TreeNode", "ListNode");
    private final StringBuilder text = new StringBuilder();

    /** The bytes that it holds. */
    int size() {
        return text.capacity();
    }

    @Override
    public String toString() {
        return text.toString();
    }

    void print(Object value, int depth) throws ReflectiveOperationException {
        if (depth > MAX_DEPTH) throw new Driver.Refusal("invalid the returned array has a cycle");
        if (value instanceof Printer) {
            text.append(((Printer) value).text);
        } else if (value instanceof int[]) {
            integers((int[]) value);
        } else if (value instanceof Integer) {
            text.append((int) value);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            string(value.toString());
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            elements(value, depth + 1);
        } else {
            Class<?> type = value.getClass();
            while (type != null && !NODES.contains(type.getSimpleName())) type = type.getSuperclass();
            if (type == null) throw new Driver.Refusal("invalid it returned a " + value.getClass().getName());
            elements(type.getSimpleName().equals("TreeNode") ? levelOrder(value, type) : labels(value, type), depth + 1);
        }
    }

    private void integers(int[] numbers) {
        text.append('[');
        for (int index = 0; index < numbers.length; index++) {
            if (index > 0) text.append(',');
            text.append(numbers[index]);
        }
        text.append(']');
    }

    private void elements(Object container, int depth) throws ReflectiveOperationException {
        text.append('[');
        if (container instanceof Iterable) {
            for (Object item : (Iterable<?>) container) element(item, depth);
        } else if (container instanceof Object[]) {
            for (Object item : (Object[]) container) element(item, depth);
        } else {
            for (int index = 0; index < Array.getLength(container); index++) element(Array.get(container, index), depth);
        }
        text.append(']');
    }

    private void element(Object item, int depth) throws ReflectiveOperationException {
        if (text.charAt(text.length() - 1) != '[') text.append(',');
        print(item, depth);
    }

    private void string(String string) {
        text.append('"');
        for (char unit : string.toCharArray()) {
            if (unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\') text.append(unit);
            else text.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
        }
        text.append('"');
    }

    private static List<Object> labels(Object head, Class<?> type) throws ReflectiveOperationException {
        Field value = Arguments.field(type, "val"), next = Arguments.field(type, "next");
        List<Object> path = new ArrayList<>(), labels = new ArrayList<>();
        for (Object node = head; node != null; node = next.get(node)) {
            extend(path, node, "list");
            labels.add(value.get(node));
        }
        return labels;
    }

    /** A walk into a cycle repeats itself, so a node comes to equal the one half as deep on its path. */
    private static void extend(List<Object> path, Object node, String kind) {
        if (!path.isEmpty() && path.get(path.size() / 2) == node) {
            throw new Driver.Refusal("invalid the returned " + kind + " has a cycle");
        }
        path.add(node);
    }

    private static void refuseCycle(Object root, Field[] links) throws ReflectiveOperationException {
        List<Object> path = new ArrayList<>(), pending = new ArrayList<>();
        Object leave = new Object();
        for (pending.add(root); !pending.isEmpty(); ) {
            Object node = pending.remove(pending.size() - 1);
            if (node == leave) {
                path.remove(path.size() - 1);
            } else if (node != null) {
                extend(path, node, "tree");
                pending.add(leave);
                for (Field link : links) pending.add(link.get(node));
            }
        }
    }

    private static List<Object> levelOrder(Object root, Class<?> type) throws ReflectiveOperationException {
        Field value = Arguments.field(type, "val");
        Field[] links = {Arguments.field(type, "left"), Arguments.field(type, "right")};
        refuseCycle(root, links);
        List<Object> order = new ArrayList<>();
        order.add(root);
        for (int index = 0; index < order.size(); index++) {
            Object node = order.get(index);
            if (node == null) continue;
            for (Field link : links) order.add(link.get(node));
            order.set(index, value.get(node));
        }
        return order;
    }
}
