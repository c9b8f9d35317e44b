package dev.parray.benchmarks.harness;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The geometric means and worst cases that stand above a suite's timings. */
record Summary(List<Row> rows, List<Suite.Comparison> comparisons) {
    String markdown() {
        return means() + comparedPeers() + slowestWarmUp();
    }

    private String means() {
        Map<String, Function<Row, OptionalDouble>> columns = new LinkedHashMap<>();
        rows.stream()
                .flatMap(row -> row.peers().keySet().stream())
                .filter(peer ->
                        comparisons.stream().noneMatch(pair -> pair.peer().equals(peer)))
                .map(Peer::name)
                .forEach(name ->
                        columns.put(name, row -> row.speedUp(peer -> peer.name().equals(name))));
        if (rows.stream()
                .anyMatch(row ->
                        row.timings().keySet().stream().filter(Peer::rival).count() > 1)) {
            columns.put("Best rival", row -> row.speedUp(Peer::rival));
        }
        Grid grid = new Grid("n");
        sizeGroups().forEach((label, sizes) -> {
            grid.line(label);
            columns.forEach((name, ratio) -> grid.cell(name, mean(sizes, ratio)));
        });
        return grid.under(
                "How many times faster " + rows.getFirst().subjectName() + " is, as geometric mean (and worst case)");
    }

    private String comparedPeers() {
        Grid grid = new Grid("Peer");
        for (Suite.Comparison pair : comparisons) {
            String mean = mean(_ -> true, row -> row.speedUp(pair));
            if (!mean.isEmpty()) {
                grid.line(pair.peer().name())
                        .cell("Beside", pair.other().name())
                        .cell("Times faster", mean);
            }
        }
        return grid.under("In other conditions");
    }

    private String slowestWarmUp() {
        Function<Row, Double> nanos =
                row -> row.measure(Measure.FULL_SPEED_AFTER_NANOS).orElse(0.0);
        return rows.stream()
                .filter(row -> nanos.apply(row) > 0)
                .max(Comparator.comparing(nanos))
                .map(row -> "The last to reach full speed is \"" + row.job().name() + "\" at n = "
                        + Grid.grouped(row.size()) + ", after " + Timing.duration(nanos.apply(row)) + ".\n\n")
                .orElse("");
    }

    private Map<String, IntPredicate> sizeGroups() {
        Map<String, IntPredicate> groups = new LinkedHashMap<>();
        List<Integer> sizes = rows.stream().map(Row::size).sorted().toList();
        for (int size : sizes) {
            if (sizes.indexOf(size) != sizes.lastIndexOf(size)) {
                groups.put(Grid.grouped(size), other -> other == size);
            }
        }
        if (sizes.getFirst() < Case.LARGE && sizes.getLast() > Case.LARGE) {
            groups.put("from " + Grid.grouped(Case.LARGE), size -> size >= Case.LARGE);
        }
        if (groups.isEmpty() || !sizes.getFirst().equals(sizes.getLast())) {
            groups.put("all", size -> true);
        }
        return groups;
    }

    private String mean(IntPredicate sizes, Function<Row, OptionalDouble> ratio) {
        DoubleSummaryStatistics logarithms = rows.stream()
                .filter(row -> sizes.test(row.size()))
                .flatMapToDouble(row -> ratio.apply(row).stream())
                .map(Math::log)
                .summaryStatistics();
        return logarithms.getCount() == 0
                ? ""
                : "**" + Grid.ratio(Math.exp(logarithms.getAverage())) + "** ("
                        + Grid.ratio(Math.exp(logarithms.getMin())) + ")";
    }
}
