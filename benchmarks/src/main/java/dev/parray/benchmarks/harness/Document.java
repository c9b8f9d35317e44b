package dev.parray.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The performance page. Only the text between a suite's two markers is ever replaced. */
record Document(Path file) {
    /** Stores a chart beside the page, and returns the Markdown that shows it. */
    String picture(String suite, String svg) throws IOException {
        Files.writeString(file.resolveSibling(suite + ".svg"), svg);
        return "![The ratios of the tables below](" + suite + ".svg)\n\n";
    }

    /** Replaces the suite's section, or adds it at the end. */
    void write(String suite, String section) throws IOException {
        String begin = "<!-- begin " + suite + " -->\n";
        String end = "<!-- end " + suite + " -->";
        String text = Files.exists(file) ? Files.readString(file) : "# Performance\n";
        if (!text.contains(begin)) {
            text += "\n## " + suite + "\n\n" + begin + end + "\n";
        }
        int from = text.indexOf(begin) + begin.length();
        int to = text.indexOf(end, from);
        if (to < 0) {
            throw new IOException(file + " lacks the marker " + end);
        }
        Files.writeString(file, text.substring(0, from) + section + text.substring(to));
    }
}
