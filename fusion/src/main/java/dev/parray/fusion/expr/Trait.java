package dev.parray.fusion.expr;

/** Facts about a whole tree, as bits that a {@link Shape} works out once from its inputs. */
public final class Trait {
    /** Some positions hold no element, because a filter rejected them. */
    public static final int FILTERED = 1;
    /** The elements come row by row from a flatten. */
    public static final int FLATTENED = 1 << 1;
    /** An element's index is not its position. */
    public static final int SPARSE = FILTERED | FLATTENED;
    /** Computing an element calls a function or follows an index. */
    public static final int WORKS = 1 << 2;
    /** Some part cannot give any element on demand. */
    public static final int STREAMS = 1 << 3;

    /** Some function captures, or may turn out to capture, an array that is not stored. */
    public static final int CAPTURES_LAZY = 1 << 4;
    /** Some part is an append. */
    public static final int APPENDS = 1 << 5;

    private Trait() {}

    static int of(Kind kind, int first, int second, int function, boolean callsFunction) {
        int inherited = ((first | second) & ~SPARSE) | (function & CAPTURES_LAZY);
        return inherited
                | (callsFunction ? WORKS : 0)
                | switch (kind) {
                    case MAP -> first & SPARSE;
                    case FILTER, KEEP, ROW_TOTALS -> (first & SPARSE) | FILTERED | STREAMS;
                    case GATHER -> (first & FILTERED) | WORKS;
                    case SCAN, PRESCAN -> ((first & FLATTENED) == 0 ? first & FILTERED : 0) | STREAMS;
                    case FLATTEN -> FLATTENED | STREAMS;
                    case DERIVED -> STREAMS | WORKS | CAPTURES_LAZY;
                    case APPEND -> APPENDS;
                    case FUNCTION -> (second & (WORKS | STREAMS | APPENDS)) != 0 ? CAPTURES_LAZY : 0;
                    default -> 0;
                };
    }
}
