package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A suite's rows as Markdown: the geometric means, then every timing. */
final class Table {
    private final List<Row> rows;
    private final String subject;
    private final List<String> peers;

    Table(List<Row> rows) {
        this.rows = rows;
        subject = rows.getFirst().timings().firstEntry().getKey().name();
        peers = rows.stream()
                .flatMap(row -> row.timings().keySet().stream().skip(1))
                .map(Peer::name)
                .distinct()
                .toList();
    }

    String markdown() {
        return "How many times faster " + subject + " is, as geometric mean (and worst case):\n\n" + means()
                + "\nTime per call ± half the range of the samples, and how many times faster " + subject + " is:\n\n"
                + timings();
    }

    private String means() {
        Map<String, Predicate<Peer>> columns = new LinkedHashMap<>();
        peers.forEach(name -> columns.put(name, named(name)));
        if (rows.stream()
                .anyMatch(row ->
                        row.timings().keySet().stream().filter(Peer::rival).count() > 1)) {
            columns.put("Best rival", Peer::rival);
        }
        StringBuilder text = header("n", List.copyOf(columns.keySet()));
        sizeGroups()
                .forEach((label, sizes) -> text.append(line(
                        label,
                        columns.values().stream()
                                .map(chosen -> mean(sizes, chosen))
                                .toList())));
        return text.toString();
    }

    private Map<String, IntPredicate> sizeGroups() {
        Map<String, IntPredicate> groups = new LinkedHashMap<>();
        List<Integer> sizes = rows.stream().map(Row::size).sorted().toList();
        for (int size : sizes) {
            if (sizes.indexOf(size) != sizes.lastIndexOf(size)) {
                groups.put(grouped(size), other -> other == size);
            }
        }
        if (sizes.getFirst() < Case.LARGE && sizes.getLast() > Case.LARGE) {
            groups.put("from " + grouped(Case.LARGE), size -> size >= Case.LARGE);
        }
        if (groups.isEmpty() || !sizes.getFirst().equals(sizes.getLast())) {
            groups.put("all", size -> true);
        }
        return groups;
    }

    private String mean(IntPredicate sizes, Predicate<Peer> chosen) {
        DoubleSummaryStatistics logarithms = rows.stream()
                .filter(row -> sizes.test(row.size()))
                .flatMapToDouble(row -> row.speedUp(chosen).stream())
                .map(Math::log)
                .summaryStatistics();
        return logarithms.getCount() == 0
                ? ""
                : "**" + ratio(Math.exp(logarithms.getAverage())) + "** (" + ratio(Math.exp(logarithms.getMin())) + ")";
    }

    private String timings() {
        boolean traffic = rows.stream().anyMatch(row -> row.job().bytesPerElement() > 0);
        List<String> headings = new ArrayList<>(traffic ? List.of("n", subject, "GB/s") : List.of("n", subject));
        headings.addAll(peers);
        StringBuilder text = header("Case", headings);
        for (Row row : rows) {
            List<String> cells =
                    new ArrayList<>(List.of(grouped(row.size()), row.subject().toString()));
            if (traffic) {
                double bytes = row.job().bytesPerElement() * row.size();
                cells.add(bytes == 0 ? "" : Timing.figure(bytes / row.subject().nanos()));
            }
            peers.forEach(name -> cells.add(cell(row, name)));
            text.append(line(row.job().name(), cells));
        }
        return text.toString();
    }

    private static String cell(Row row, String peer) {
        return row.timings().entrySet().stream()
                .filter(entry -> named(peer).test(entry.getKey()))
                .map(entry -> entry.getValue() + " **"
                        + ratio(entry.getValue().nanos() / row.subject().nanos()) + "**")
                .findFirst()
                .orElse("");
    }

    private static Predicate<Peer> named(String name) {
        return peer -> peer.name().equals(name);
    }

    private static StringBuilder header(String first, List<String> others) {
        return new StringBuilder(line(first, others))
                .append("|---|")
                .repeat("--:|", others.size())
                .append('\n');
    }

    private static String line(String first, List<String> others) {
        return "| " + first + " | " + String.join(" | ", others) + " |\n";
    }

    private static String ratio(double value) {
        return Timing.figure(value) + "×";
    }

    static String grouped(int size) {
        return String.format(Locale.ROOT, "%,d", size);
    }
}
