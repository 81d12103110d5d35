package deskjudge;

import java.nio.charset.StandardCharsets;

/** Reads the tokens of a request, passing over the commas between them. */
final class Parser {
    private final byte[] text;
    private int at;

    Parser(byte[] text) {
        this.text = text;
    }

    /** The first character of the next token. */
    int peek() {
        if (text[at] == ',') at++;
        return text[at];
    }

    boolean eat(char bracket) {
        if (peek() != bracket) return false;
        at++;
        return true;
    }

    boolean eatNull() {
        if (peek() != 'n' || text[at + 1] != 'u') return false;
        at += "null".length();
        return true;
    }

    /** How many numbers the array that was just opened holds. */
    int countNumbers() {
        int count = text[at] == ']' ? 0 : 1;
        for (int index = at; text[index] != ']'; index++) {
            if (text[index] == ',') count++;
        }
        return count;
    }

    long integer() {
        boolean isNegative = eat('-');
        long value = 0;
        while (text[at] >= '0' && text[at] <= '9') value = value * 10 + (text[at++] - '0');
        return isNegative ? -value : value;
    }

    static double real(String word) {
        return Double.parseDouble(word.replace("inf", "Infinity").replace("nan", "NaN"));
    }

    String word() {
        peek();
        int start = at;
        while (text[at] != ',' && text[at] != ']') at++;
        return new String(text, start, at - start, StandardCharsets.ISO_8859_1);
    }

    String string() {
        eat('"');
        String start = unescapedRun();
        if (text[at++] == '"') return start;
        StringBuilder string = new StringBuilder(start);
        do {
            string.append(escape()).append(unescapedRun());
        } while (text[at++] != '"');
        return string.toString();
    }

    private String unescapedRun() {
        int start = at;
        while (text[at] != '"' && text[at] != '\\') at++;
        return new String(text, start, at - start, StandardCharsets.UTF_8);
    }

    private char escape() {
        char letter = (char) text[at++];
        int known = "ntrbf".indexOf(letter);
        if (letter != 'u') return known < 0 ? letter : "\n\t\r\b\f".charAt(known);
        at += 4;
        return (char) Integer.parseInt(new String(text, at - 4, 4, StandardCharsets.ISO_8859_1), 16);
    }
}
