package dev.parray.examples.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The lines of a text file that are not blank, and errors that say which line they are about. */
final class Lines {
    private static final int LONGEST_QUOTE = 40;

    private final Path file;
    private final BufferedReader reader;
    private long number;

    interface Parser<T> {
        T parse(Lines lines) throws IOException;
    }

    private Lines(Path file, BufferedReader reader) {
        this.file = file;
        this.reader = reader;
    }

    /** Every failure comes out as an {@link InputException}. */
    static <T> T read(Path file, Parser<T> parser) {
        // This reader replaces bytes that are not UTF-8, so a comment may be in any encoding.
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            Lines lines = new Lines(file, reader);
            try {
                return parser.parse(lines);
            } catch (OutOfMemoryError _) {
                throw lines.error("the file does not fit " + Heap.describe());
            }
        } catch (IOException failure) {
            throw new InputException(file, failure);
        }
    }

    /** The next line, without white space around it or a byte-order mark; null at the end. */
    @Nullable
    String next() throws IOException {
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            number++;
            if (line.indexOf('\0') >= 0) {
                throw error("this is not UTF-8 text; unpack the file, or save it as UTF-8");
            }
            String content = line.replace("\uFEFF", "").strip();
            if (!content.isEmpty()) {
                return content;
            }
        }
        return null;
    }

    InputException error(String cause) {
        return new InputException(file, Math.max(1, number), cause);
    }

    /** @param meaning what the field should be, such as "the row" */
    long wholeNumber(String field, String meaning) {
        try {
            return Long.parseLong(field);
        } catch (NumberFormatException _) {
            throw error(meaning + " must be a whole number of at most 64 bits, not " + quote(field));
        }
    }

    /** Short and printable, whatever the file holds. */
    static String quote(String text) {
        String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + start.replaceAll("\\p{Cc}", " ") + '"';
    }
}
