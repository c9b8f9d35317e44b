package dev.parray.examples.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The ways in which editors and other systems save the same text. */
final class Spellings {
    private Spellings() {}

    /** @param lines with a bar for each line break */
    static Path write(Path directory, String lines) throws IOException {
        return Files.writeString(directory.resolve("input.txt"), lines.replace('|', '\n'));
    }

    static List<String> of(String lines) {
        return List.of(
                lines,
                lines + "|",
                "\uFEFF" + lines,
                lines.replace("|", "\r|"),
                lines.replace("|", "\r"),
                lines.toUpperCase(Locale.ROOT),
                "|" + lines.replace("|", "| \t|") + "||",
                "  " + lines.replace("|", " \t| "));
    }
}
