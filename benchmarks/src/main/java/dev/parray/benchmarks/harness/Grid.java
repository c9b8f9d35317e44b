package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A Markdown table that is filled cell by cell. Its columns stand in the order in which they were first used. */
final class Grid {
    private final String corner;
    private final Set<String> headings = new LinkedHashSet<>();
    private final List<Map<String, String>> lines = new ArrayList<>();

    Grid(String corner) {
        this.corner = corner;
        headings.add(corner);
    }

    /** Starts a line. */
    Grid line(String label) {
        lines.add(new LinkedHashMap<>());
        return cell(corner, label);
    }

    Grid cell(String heading, String text) {
        headings.add(heading);
        lines.getLast().put(heading, text);
        return this;
    }

    /** The table under its caption, or nothing if it has no lines. */
    String under(String caption) {
        if (lines.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(caption + ":\n\n| " + String.join(" | ", headings) + " |\n|---|")
                .repeat("--:|", headings.size() - 1)
                .append('\n');
        for (Map<String, String> line : lines) {
            text.append(headings.stream()
                    .map(heading -> line.getOrDefault(heading, ""))
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
        }
        return text.append('\n').toString();
    }

    static String ratio(double value) {
        return Timing.figure(value) + "×";
    }

    static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
