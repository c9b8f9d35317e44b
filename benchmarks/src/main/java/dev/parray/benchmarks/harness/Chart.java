package dev.parray.benchmarks.harness;

import java.util.List;
import java.util.Locale;

/** An SVG dot plot of how many times faster the subject is than each rival, for every case at the large sizes. */
final class Chart {
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");
    private static final int LABEL_WIDTH = 250;
    private static final int PIXELS_PER_DOUBLING = 60;
    private static final int LOWEST_POWER = -3;
    private static final int HIGHEST_POWER = 6;
    private static final int TOP = 60;
    private static final int LINE_HEIGHT = 22;

    private final List<Row> rows;
    private final List<String> cases;
    private final List<Peer> rivals;
    private final StringBuilder svg = new StringBuilder();

    private Chart(List<Row> all) {
        rows = all.stream().filter(row -> row.size() >= Case.LARGE).toList();
        cases = rows.stream().map(row -> row.job().name()).distinct().toList();
        rivals = rows.stream()
                .flatMap(row -> row.timings().keySet().stream())
                .filter(Peer::rival)
                .distinct()
                .toList();
    }

    static String of(List<Row> rows) {
        return new Chart(rows).draw();
    }

    private String draw() {
        int bottom = TOP + LINE_HEIGHT * cases.size();
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%d' font-family='sans-serif' font-size='12'>",
                x(HIGHEST_POWER) + 30, bottom + 30);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add(
                "<text x='10' y='20'>Times faster than each rival. Hollow: n = %s; solid: larger. Left of 1× PArray loses.</text>",
                Table.grouped(Case.LARGE));
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            add("<path d='M%.0f %dV%d' stroke='%s'/>", x(power), TOP - 8, bottom, power == 0 ? "black" : "#ddd");
            add(
                    "<text x='%.0f' y='%d' text-anchor='middle'>%s×</text>",
                    x(power), bottom + 16, (power < 0 ? "1/" : "") + (1 << Math.abs(power)));
        }
        cases.forEach(name -> add(
                "<text x='10' y='%d'>%s</text>",
                y(name) + 4, name.replace("&", "&amp;").replace("<", "&lt;")));
        rivals.forEach(this::plot);
        return svg.append("</svg>\n").toString();
    }

    private void plot(Peer rival) {
        int index = rivals.indexOf(rival);
        String colour = COLOURS.get(index % COLOURS.size());
        add("<text x='%d' y='40' fill='%s'>● %s</text>", LABEL_WIDTH + 140 * index, colour, rival.name());
        for (Row row : rows) {
            row.speedUp(rival::equals)
                    .ifPresent(ratio -> add(
                            "<circle cx='%.0f' cy='%d' r='4' stroke='%s' stroke-width='1.5' fill='%s'/>",
                            x(Math.log(ratio) / Math.log(2)),
                            y(row.job().name()),
                            colour,
                            row.size() == Case.LARGE ? "none" : colour));
        }
    }

    private static double x(double power) {
        return LABEL_WIDTH + PIXELS_PER_DOUBLING * (Math.clamp(power, LOWEST_POWER, HIGHEST_POWER) - LOWEST_POWER);
    }

    private int y(String name) {
        return TOP + LINE_HEIGHT * cases.indexOf(name) + 4;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
