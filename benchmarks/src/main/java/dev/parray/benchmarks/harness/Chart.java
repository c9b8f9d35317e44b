package dev.parray.benchmarks.harness;

import java.util.List;
import java.util.Locale;

/** An SVG dot plot of how many times faster the subject is than each peer: a line for a case, a panel for a size. */
final class Chart {
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");
    private static final int LABEL_WIDTH = 240;
    private static final int PIXELS_PER_DOUBLING = 26;
    private static final int LOWEST_POWER = -2;
    private static final int HIGHEST_POWER = 6;
    private static final int PANEL_WIDTH = PIXELS_PER_DOUBLING * (HIGHEST_POWER - LOWEST_POWER) + 36;
    private static final int TOP = 76;
    private static final int LINE_HEIGHT = 24;

    private final List<Row> rows;
    private final List<String> cases;
    private final List<Integer> sizes;
    private final List<Peer> peers;
    private final int bottom;
    private final StringBuilder svg = new StringBuilder();

    private Chart(List<Row> rows) {
        this.rows = rows;
        cases = rows.stream().map(row -> row.job().name()).distinct().toList();
        sizes = rows.stream().map(Row::size).distinct().toList();
        peers = rows.stream()
                .flatMap(row -> row.peers().keySet().stream())
                .filter(peer -> peer.rival() || peer.equals(Peer.HAND_SIMD))
                .distinct()
                .toList();
        bottom = TOP + LINE_HEIGHT * cases.size();
    }

    static String of(List<Row> rows) {
        return new Chart(rows).draw();
    }

    private String draw() {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
                LABEL_WIDTH + PANEL_WIDTH * sizes.size(), bottom + 26);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add(
                "<text x='10' y='20'>How many times faster %s is than each peer. Left of the black line it loses.</text>",
                rows.getFirst().subjectName());
        cases.forEach(this::label);
        sizes.forEach(this::axis);
        peers.forEach(this::plot);
        return svg.append("</svg>\n").toString();
    }

    private void label(String name) {
        if (cases.indexOf(name) % 2 == 0) {
            add("<rect y='%d' width='100%%' height='%d' fill='#f3f3f3'/>", y(name) - LINE_HEIGHT / 2, LINE_HEIGHT);
        }
        add(
                "<text x='10' y='%d'>%s</text>",
                y(name) + 4, name.replace("&", "&amp;").replace("<", "&lt;"));
    }

    private void axis(int size) {
        add(
                "<text x='%.0f' y='%d' font-weight='bold'>n = %s</text>",
                x(size, LOWEST_POWER), TOP - 8, Grid.grouped(size));
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            add("<path d='M%.0f %dV%d' stroke='%s'/>", x(size, power), TOP, bottom, power == 0 ? "black" : "#ddd");
            add(
                    "<text x='%.0f' y='%d' text-anchor='middle' font-size='11'>%s</text>",
                    x(size, power), bottom + 16, (power < 0 ? "1/" : "") + (1 << Math.abs(power)));
        }
    }

    private void plot(Peer peer) {
        int index = peers.indexOf(peer);
        String colour = COLOURS.get(index % COLOURS.size());
        add("<text x='%d' y='42' fill='%s'>● %s</text>", 10 + 150 * index, colour, peer.name());
        // Each peer has a height of its own within the line, so that equal ratios do not hide each other.
        int lift = 4 * index - 2 * (peers.size() - 1);
        for (Row row : rows) {
            row.speedUp(peer::equals)
                    .ifPresent(ratio -> add(
                            "<circle cx='%.0f' cy='%d' r='4' fill='%s'/>",
                            x(row.size(), Math.log(ratio) / Math.log(2)),
                            y(row.job().name()) + lift,
                            colour));
        }
    }

    /** A ratio that is off the scale stands just outside it. */
    private double x(int size, double power) {
        double doublings = Math.clamp(power, LOWEST_POWER - 0.4, HIGHEST_POWER + 0.4) - LOWEST_POWER;
        return LABEL_WIDTH + PANEL_WIDTH * sizes.indexOf(size) + PIXELS_PER_DOUBLING * doublings;
    }

    private int y(String name) {
        return TOP + LINE_HEIGHT * cases.indexOf(name) + LINE_HEIGHT / 2;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
