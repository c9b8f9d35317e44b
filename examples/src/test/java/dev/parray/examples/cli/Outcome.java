package dev.parray.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** What the command line did. */
record Outcome(int status, String out, List<String> errors) {
    static Outcome of(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        // A slow machine reports progress too.
        return new Outcome(
                status,
                out.toString(),
                err.toString()
                        .lines()
                        .filter(line -> !line.matches(".* after \\d+ s"))
                        .toList());
    }

    static String outputOf(String... arguments) {
        Outcome outcome = of(arguments);
        assertThat(outcome.errors).isEmpty();
        assertThat(outcome.status).isZero();
        return outcome.out;
    }
}
