package dev.parray.properties;

import java.util.List;
import java.util.function.Supplier;

/** Holds the library to the oracle. */
final class Verdict {
    private Verdict() {}

    static void check(Expression expression) {
        check(expression, expression.model(), expression::build);
    }

    /** Requires the oracle's bits in every configuration. */
    static void check(Object program, Object model, Supplier<?> computation) {
        check(List.of(Configuration.values()), program, model, computation);
    }

    static void check(List<Configuration> configurations, Object program, Object model, Supplier<?> computation) {
        Object expected = Outcome.plain(model);
        for (Configuration configuration : configurations) {
            Object actual;
            try {
                actual = configuration.call(() -> Outcome.of(computation));
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(configuration + ": threw " + e + "\n" + program, e);
            }
            if (!expected.equals(actual)) {
                throw new AssertionError(configuration + ": " + Outcome.difference(expected, actual) + "\n" + program);
            }
        }
    }
}
