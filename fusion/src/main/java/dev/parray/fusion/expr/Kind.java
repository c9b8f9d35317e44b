package dev.parray.fusion.expr;

import java.util.Locale;

/** What a {@link Node} does. {@link Nodes} and {@link Reductions} give each its meaning. */
public enum Kind {
    RANGE,
    UNIT_RANGE,
    REPLICATE,
    STORED,
    MAP,
    ZIP,
    FILTER,
    /** A stored filter: the first input where the second, of ints, is not zero. */
    KEEP,
    SLICE,
    REVERSE,
    GATHER,
    APPEND,
    SCAN,
    PRESCAN,
    FLATTEN,
    /** A map from each row of a flattened array to its {@link Total}. The reduction after it merges those. */
    ROW_TOTALS,
    DERIVED,
    COUNT,
    SUM,
    WRAPPING_SUM,
    COUNTED_SUM,
    MIN,
    MAX,
    ARG_MIN,
    ARG_MAX,
    FIRST,
    REDUCE,
    COLLECT,
    FOR_EACH,
    /** Writes an unfiltered input to the same positions of a destination. */
    WRITE,
    /** Writes whether each position of a filtered input is kept, and its value if so. */
    WRITE_MASKED,
    /** Packs the elements of each block into a buffer. */
    BUFFER,
    /** Packs the elements of each block into pieces that are joined at the end. */
    PACK,
    /** Packs the elements of an array of rows, and notes each row's length. */
    PACK_ROWS,
    /** Two reductions in one loop. */
    TOGETHER,
    /** Two reductions in loops of their own. */
    APART,
    /** Only in shapes: the class of a function, and what it captures. */
    FUNCTION;

    static final int COUNT_OF_KINDS = values().length;

    public boolean isLeaf() {
        return compareTo(STORED) <= 0;
    }

    /** Whether a node of this kind ends a pipeline. */
    public boolean isTerminal() {
        return compareTo(COUNT) >= 0;
    }

    /** The operation, in the words of the public API. */
    public String label() {
        return switch (this) {
            case UNIT_RANGE -> "range";
            case STORED -> "array";
            case ZIP -> "zipWith";
            case KEEP -> "stored filter";
            case DERIVED -> "view";
            case ROW_TOTALS -> "map";
            case WRAPPING_SUM -> "wrappingSum";
            case COUNTED_SUM -> "sum and count";
            case ARG_MIN -> "argMin";
            case ARG_MAX -> "argMax";
            case FIRST -> "findFirst";
            case FOR_EACH -> "forEach";
            case WRITE_MASKED -> "write";
            case PACK_ROWS -> "pack rows";
            default -> name().toLowerCase(Locale.ROOT);
        };
    }

    public boolean isScan() {
        return this == SCAN || this == PRESCAN;
    }
}
