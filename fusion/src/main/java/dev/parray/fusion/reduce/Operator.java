package dev.parray.fusion.reduce;

/** What is known of a user's operator that lets vectors fold with it. */
public sealed interface Operator permits Monoid, Operator.InRuns {
    /** The operators on floats and doubles whose order matters, which a {@link RunFold} keeps. */
    enum InRuns implements Operator {
        /** Addition, to which -0.0 makes no difference. */
        SUM,
        /** Any other few operations that cannot fail, so that idle lanes may compute them too. */
        FORMULA
    }
}
