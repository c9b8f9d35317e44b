package dev.parray.benchmarks.harness;

import static dev.parray.benchmarks.harness.Grid.grouped;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A suite's rows as Markdown: the summary, then every timing. */
record Table(List<Row> rows) {
    String markdown(Suite.Layout layout, List<Suite.Comparison> comparisons) {
        String timings = switch (layout) {
            case LIST -> list();
            case SIZES_ACROSS -> sizesAcross();
            case TABLE_PER_SIZE -> tablePerSize() + growth();
        };
        return (new Summary(rows, comparisons).markdown() + timings).stripTrailing() + "\n";
    }

    private String list() {
        Grid grid = new Grid("Case");
        for (Row row : rows) {
            addSubject(grid.line(row.job().name()).cell("n", grouped(row.size())), row);
            row.peers().forEach((peer, timing) -> grid.cell(peer.name(), timing + " " + ratio(row, timing)));
        }
        return grid.under(caption());
    }

    private String sizesAcross() {
        Grid grid = new Grid("Case");
        for (List<Row> sizes : groupedBy(row -> row.job().name())) {
            grid.line(sizes.getFirst().job().name());
            for (Row row : sizes) {
                grid.cell(
                        row.subjectName() + ", n = " + grouped(row.size()),
                        row.subject().toString());
                // Trailing spaces tell the sizes' columns apart, and Markdown ignores them.
                String size = " ".repeat(sizes.indexOf(row));
                addRatios(grid, row, size);
                row.measure(Measure.FULL_SPEED_AFTER_NANOS)
                        .ifPresent(nanos -> grid.cell("Full speed after" + size, Timing.duration(nanos)));
                row.measure(Measure.FINAL_NANOS)
                        .ifPresent(nanos -> grid.cell("A call then" + size, Timing.duration(nanos)));
            }
        }
        return grid.under(caption());
    }

    private String tablePerSize() {
        StringBuilder text = new StringBuilder();
        for (List<Row> cases : groupedBy(Row::size)) {
            Grid grid = new Grid("Case");
            for (Row row : cases) {
                addSubject(grid.line(row.job().name()), row);
                addRatios(grid, row, "");
            }
            text.append(grid.under(
                    caption() + ", at n = " + grouped(cases.getFirst().size())));
        }
        return text.toString();
    }

    private String growth() {
        Grid grid = new Grid("Case");
        for (List<Row> all : groupedBy(row -> row.job().name())) {
            List<Row> sizes = all.stream()
                    .filter(row -> row.measure(Measure.EXTRA_BYTES).isPresent())
                    .toList();
            if (!sizes.isEmpty()) {
                grid.line(sizes.getFirst().job().name());
            }
            for (Row row : sizes) {
                grid.cell(
                        "Time, n = " + grouped(row.size()),
                        Timing.figure(1000 * row.subject().nanos() / row.size()) + " ps");
            }
            for (Row row : sizes) {
                double bytes = row.measure(Measure.EXTRA_BYTES).orElseThrow();
                grid.cell("Memory, n = " + grouped(row.size()), Timing.significant(bytes / row.size()) + " B");
            }
        }
        return grid.under(rows.getFirst().subjectName() + "'s time and extra memory for each element");
    }

    private void addSubject(Grid grid, Row row) {
        grid.cell(row.subjectName(), row.subject().toString());
        if (rows.stream().anyMatch(any -> any.job().bytesPerElement() > 0)) {
            double bytes = row.job().bytesPerElement() * row.size();
            grid.cell(
                    "GB/s",
                    bytes == 0 ? "" : Timing.figure(bytes / row.subject().nanos()));
        }
    }

    /** The compact form, in which a peer's own time is left to be worked out. */
    private static void addRatios(Grid grid, Row row, String headingEnd) {
        row.peers()
                .forEach((peer, timing) ->
                        grid.cell(peer.name() + headingEnd, ratio(row, timing) + " " + timing.range()));
    }

    private static String ratio(Row row, Timing peer) {
        return "**" + Grid.ratio(peer.nanos() / row.subject().nanos()) + "**";
    }

    private String caption() {
        return "Time per call ± half the range of the samples, and how many times faster "
                + rows.getFirst().subjectName() + " is";
    }

    private <K> Collection<List<Row>> groupedBy(Function<Row, K> key) {
        return rows.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
