package dev.parray.examples.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code parray-examples.jar}. */
@Command(
        name = "parray-examples",
        description =
                "Runs classic data-parallel programs on PArray. Those that take a FILE generate their input without one.",
        footer = "%nJVM options: -Dparray.threads=N, -Dparray.simd=auto|off|eager.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            MatrixCommands.Product.class,
            MatrixCommands.Solve.class,
            GraphCommands.Rank.class,
            GraphCommands.Search.class,
            GeometryCommands.Hull.class,
            GeometryCommands.Cluster.class,
            QueryCommands.Tpch.class,
            QueryCommands.Words.class,
            QueryCommands.Events.class,
            NumericCommands.Primes.class,
            NumericCommands.Price.class,
            NumericCommands.Heat.class,
            NumericCommands.Fractal.class,
            TaskCommands.Recurse.class,
            TaskCommands.SortInPlace.class,
            TaskCommands.SortByMerging.class,
            TaskCommands.Flow.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Prints this help.")
    boolean help;

    @Option(names = "--explain", scope = ScopeType.INHERIT, description = "Also prints how the main pipelines run.")
    boolean explain;

    private Main() {}

    public static void main(String[] arguments) {
        VectorModule.load();
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        CommandLine commandLine = new CommandLine(new Main());
        commandLine
                .getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().usageMessage().showDefaultValues(true));
        // Every number that a command takes as an int is a size.
        return commandLine.registerConverter(int.class, Main::size).setExpandAtFiles(false);
    }

    private static int size(String text) {
        long size = text.matches("\\d{1,10}") ? Long.parseLong(text) : 0;
        if (size < 1 || size > Program.MAX_SIZE) {
            throw new CommandLine.TypeConversionException(
                    "'" + text + "' is not a whole number from 1 to " + Program.MAX_SIZE);
        }
        return (int) size;
    }
}
