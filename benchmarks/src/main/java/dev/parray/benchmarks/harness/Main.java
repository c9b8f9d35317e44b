package dev.parray.benchmarks.harness;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import joptsimple.OptionException;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import joptsimple.OptionSpec;
import org.openjdk.jmh.runner.RunnerException;

/** The command behind {@code benchmarks/run}. */
public final class Main {
    private final OptionParser parser = new OptionParser();
    private final OptionSpec<String> names = parser.nonOptions("the suites to run; all of them if none is named");
    private final OptionSpec<Void> help =
            parser.accepts("help", "show this, and the suites").forHelp();
    private final OptionSpec<Void> quick = parser.accepts("quick", "every twelfth case, at one size; only prints");
    private final OptionSpec<Void> thorough = parser.accepts("thorough", "longer warm-up and more samples");
    private final OptionSpec<String> cases = parser.accepts("case", "cases that match this pattern; only prints")
            .withRequiredArg()
            .defaultsTo("");
    private final OptionSpec<Integer> size = parser.accepts("size", "this size instead of the cases' own; only prints")
            .withRequiredArg()
            .ofType(Integer.class);
    private final OptionSpec<String> data = parser.accepts("data", "a directory with Matrix Market files in matrices/")
            .withRequiredArg();
    private final OptionSpec<String> page =
            parser.accepts("page", "the page to rewrite").withRequiredArg().defaultsTo("docs/performance.md");

    private Main() {}

    public static void main(String[] arguments) throws IOException, URISyntaxException, RunnerException {
        Main main = new Main();
        try {
            main.run(main.parser.parse(arguments));
        } catch (OptionException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    private void run(OptionSet options) throws IOException, URISyntaxException, RunnerException {
        List<Suite> suites = Suites.all();
        List<String> known = suites.stream().map(Suite::name).toList();
        if (options.has(help)) {
            parser.printHelpOn(System.out);
            System.out.println("\nSuites: " + String.join(" ", known));
            return;
        }
        List<String> chosen = options.valuesOf(names);
        if (!known.containsAll(chosen)) {
            throw new IllegalArgumentException("No such suite among " + chosen + "; there are " + known);
        }
        if (options.has(data)) {
            System.setProperty(
                    Inputs.DATA_PROPERTY,
                    Path.of(options.valueOf(data)).toAbsolutePath().toString());
        }
        boolean partial = options.has(quick) || options.has(cases) || options.has(size);
        String machine = partial ? "" : Machine.describe();
        Effort effort = options.has(quick) ? Effort.QUICK : options.has(thorough) ? Effort.THOROUGH : Effort.STANDARD;
        for (Suite suite : suites) {
            List<Row> rows =
                    chosen.isEmpty() || chosen.contains(suite.name()) ? time(suite, effort, options) : List.of();
            if (rows.isEmpty()) {
                continue;
            }
            String table = new Table(rows).markdown(suite.layout(), suite.comparisons());
            System.out.println("\n" + table);
            if (!partial) {
                String flag =
                        effort == Effort.STANDARD ? "" : "--" + effort.name().toLowerCase(Locale.ROOT) + " ";
                String origin = "From `benchmarks/run " + flag + suite.name() + "` on " + machine + ".\n\n";
                Document document = new Document(Path.of(options.valueOf(page)));
                String chart = suite.layout() == Suite.Layout.TABLE_PER_SIZE
                        ? document.picture(suite.name(), Chart.of(rows))
                        : "";
                document.write(suite.name(), origin + chart + table);
            }
        }
    }

    private List<Row> time(Suite suite, Effort effort, OptionSet options) throws RunnerException {
        Pattern wanted = Pattern.compile(options.valueOf(cases));
        List<Case> all = suite.cases();
        List<Row> rows = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Case job = all.get(index);
            if (!(options.has(cases) ? wanted.matcher(job.name()).find() : effort.includes(index))) {
                continue;
            }
            for (int n : options.has(size) ? options.valuesOf(size) : effort.sizesOf(job)) {
                Row row = new Stopwatch(suite, effort, index, n).time();
                StringBuilder progress = new StringBuilder(suite.name() + ": " + job.name() + ", " + Grid.grouped(n));
                row.timings().forEach((peer, timing) -> progress.append(" | " + peer.name() + " " + timing));
                row.measures()
                        .forEach((measure, value) ->
                                progress.append(" | " + measure + " " + Grid.grouped(Math.round(value))));
                System.out.println(progress);
                rows.add(row);
            }
        }
        return rows;
    }
}
