package deskjudge;

import java.util.ArrayList;
import java.util.List;

/** Reads a request into List, String, Long, Double, Boolean and null. */
final class Parser {
    private final String text;
    private int at;

    Parser(String text) {
        this.text = text;
    }

    List<Object> array() {
        List<Object> items = new ArrayList<>();
        for (at++; text.charAt(at) != ']'; ) {
            char first = text.charAt(at);
            if (first == ',') at++;
            else items.add(first == '[' ? array() : first == '"' ? string() : word());
        }
        at++;
        return items;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char next; (next = text.charAt(++at)) != '"'; ) string.append(next == '\\' ? escape() : next);
        at++;
        return string.toString();
    }

    private char escape() {
        char letter = text.charAt(++at);
        int known = "ntrbf".indexOf(letter);
        if (letter != 'u') return known < 0 ? letter : "\n\t\r\b\f".charAt(known);
        at += 4;
        return (char) Integer.parseInt(text.substring(at - 3, at + 1), 16);
    }

    private Object word() {
        int start = at;
        boolean isInteger = true;
        for (char next; (next = text.charAt(at)) != ',' && next != ']'; at++) isInteger &= next != '.' && next <= '9';
        String word = text.substring(start, at);
        if (isInteger) return Long.valueOf(word);
        switch (word) {
            case "null": return null;
            case "true": return true;
            case "false": return false;
            default: return Double.valueOf(word.replace("inf", "Infinity").replace("nan", "NaN"));
        }
    }
}
