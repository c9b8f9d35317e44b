package dev.parray.oracle;

/** A user's function as the oracle sees it: boxed values in, a boxed value, a sequence or a verdict out. */
public interface Rule {
    Object apply(Object... arguments);

    /** The kind of the result, or of its elements where it is a sequence. */
    Kind result();

    default boolean test(Object argument) {
        return (Boolean) apply(argument);
    }
}
