package dev.parray.benchmarks.harness;

import java.util.List;
import java.util.Locale;

/** The cases of one table. Any class whose name ends in {@code Suite} and that has a public constructor is found. */
public interface Suite {
    /** Lists the cases. This must be cheap: inputs are made by {@link Case#prepare}. */
    List<Case> cases();

    /** How the timings are laid out. */
    enum Layout {
        /** A line for each case and size. */
        LIST,
        /** A line for each case, with its sizes side by side. For few peers. */
        SIZES_ACROSS,
        /** A chart, and a table for each size. For many peers. */
        TABLE_PER_SIZE
    }

    /** Asks how many times faster one peer is than another. */
    record Comparison(Peer peer, Peer other) {}

    default Layout layout() {
        return Layout.LIST;
    }

    /** The peers that the summary sets beside a peer of their own, instead of the subject beside them. */
    default List<Comparison> comparisons() {
        return List.of();
    }

    /** The name on the command line and in the document's markers: {@code FlatAlgebraSuite} is "flat-algebra". */
    default String name() {
        String words = getClass().getSimpleName().replaceFirst("Suite$", "");
        return words.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }
}
