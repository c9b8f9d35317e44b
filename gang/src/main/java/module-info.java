/** Persistent threads that run numbered chunks of work. Knows nothing of arrays. */
@SuppressWarnings("module") // The modules that the inside is exported to are built after this one.
module dev.parray.gang {
    requires static jdk.jfr;
    requires static org.jspecify;

    exports dev.parray.gang;
    exports dev.parray.gang.bridge to
            dev.parray;
    exports dev.parray.gang.work to
            dev.parray,
            dev.parray.fusion;
}
