package dev.parray.benchmarks.harness;

import java.util.List;
import java.util.Locale;

/** The cases of one table. Any class whose name ends in {@code Suite} and that has a public constructor is found. */
public interface Suite {
    /** Lists the cases. This must be cheap: inputs are made by {@link Case#prepare}. */
    List<Case> cases();

    /** Whether a chart of the large sizes stands above the tables. */
    default boolean hasChart() {
        return false;
    }

    /** The name on the command line and in the document's markers: {@code FlatAlgebraSuite} is "flat-algebra". */
    default String name() {
        String words = getClass().getSimpleName().replaceFirst("Suite$", "");
        return words.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }
}
