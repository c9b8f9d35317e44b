package dev.parray.examples.input;

import java.util.ArrayList;
import java.util.List;

/** Splits a line of a table at tabs and spaces, at commas or at semicolons. */
final class Fields {
    private Fields() {}

    /**
     * The fields up to a {@code #}, without their quotes. Empty ones at the end are dropped. A line has one separator,
     * so {@code 7 1,024} has two fields and is never taken for 7 and 1.
     */
    static List<String> of(String line) {
        char separator = separatorOf(line);
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length() && (quoted || line.charAt(i) != '#'); i++) {
            char character = isSpace(line.charAt(i)) ? ' ' : line.charAt(i);
            if (character == '"') {
                quoted = !quoted;
            } else if (quoted || character != separator) {
                field.append(character);
            } else if (separator != ' ' || !field.isEmpty()) {
                fields.add(field.toString().strip());
                field.setLength(0);
            }
        }
        fields.add(field.toString().strip());
        while (!fields.isEmpty() && fields.getLast().isEmpty()) {
            fields.removeLast();
        }
        return fields;
    }

    /** The first comma or semicolon, unless white space alone has already parted a number from the next field. */
    private static char separatorOf(String line) {
        boolean quoted = false;
        boolean afterDigit = false;
        boolean afterSpace = false;
        for (int i = 0; i < line.length(); i++) {
            char character = line.charAt(i);
            if (!quoted && (character == ',' || character == ';')) {
                return character;
            } else if (!quoted && isSpace(character)) {
                afterSpace = true;
            } else if (afterDigit && afterSpace) {
                break;
            } else if (character == '"') {
                quoted = !quoted;
            } else {
                afterDigit = Character.isDigit(character);
                afterSpace = false;
            }
        }
        return ' ';
    }

    private static boolean isSpace(char character) {
        return character == '\t' || Character.isSpaceChar(character);
    }
}
