/** Nested data-parallel arrays and deterministic tasks. Start at {@link dev.parray.PArray}. */
module dev.parray {
    requires transitive dev.parray.gang;
    requires dev.parray.fusion;
    requires static org.jspecify;

    exports dev.parray;
    exports dev.parray.function;
    exports dev.parray.task;

    // The library's own lambdas are lifted like a user's, which reads what they capture.
    opens dev.parray to
            dev.parray.fusion;
}
