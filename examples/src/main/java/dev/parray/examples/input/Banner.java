package dev.parray.examples.input;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The first line of a Matrix Market file, which says what kind of matrix follows. The words are in lower case. */
record Banner(String format, String field, String symmetry) {
    private static final String MARK = "%%matrixmarket";

    static boolean isBanner(String line) {
        return line.regionMatches(true, 0, MARK, 0, MARK.length());
    }

    static Banner read(Lines lines) throws IOException {
        String line = lines.next();
        if (line == null) {
            throw lines.error("the file is empty");
        }
        String[] words = line.toLowerCase(Locale.ROOT).split("\\h+", 0);
        if (words.length != 5 || !words[0].equals(MARK)) {
            throw lines.error("expected a line such as \"%%MatrixMarket matrix coordinate real general\", but found "
                    + Lines.quote(line));
        }
        checkSupported(lines, "object", words[1], "matrix");
        checkSupported(lines, "format", words[2], "coordinate", "array");
        checkSupported(lines, "field", words[3], "real", "double", "integer", "pattern");
        checkSupported(lines, "symmetry", words[4], "general", "symmetric", "skew-symmetric");
        Banner banner = new Banner(words[2], words[3], words[4]);
        if (banner.isPattern() && banner.isArray()) {
            throw lines.error("a pattern has no values, so its format must be coordinate, not array");
        }
        return banner;
    }

    private static void checkSupported(Lines lines, String part, String word, String... supported) {
        if (!List.of(supported).contains(word)) {
            throw lines.error("the " + part + " " + Lines.quote(word) + " is not supported, only "
                    + String.join(", ", supported));
        }
    }

    boolean isArray() {
        return format.equals("array");
    }

    boolean isPattern() {
        return field.equals("pattern");
    }

    boolean isInteger() {
        return field.equals("integer");
    }

    boolean isMirrored() {
        return !symmetry.equals("general");
    }

    boolean isSkew() {
        return symmetry.equals("skew-symmetric");
    }

    /** Where the array format starts to list a column. */
    int firstRow(int column) {
        return isMirrored() ? column + (isSkew() ? 1 : 0) : 0;
    }

    /** How many values the array format lists. */
    long arrayEntries(long height, long width) {
        return isMirrored() ? height * (height + (isSkew() ? -1 : 1)) / 2 : height * width;
    }
}
