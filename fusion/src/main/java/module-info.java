/** The engine: turns lazy array expressions into fused loops and generated kernels, and runs those on a gang. */
@SuppressWarnings("module") // The module that it is exported to is built after this one.
module dev.parray.fusion {
    requires dev.parray.gang;
    requires java.management;
    requires static jdk.incubator.vector;
    requires static jdk.jfr;
    requires static org.jspecify;

    exports dev.parray.fusion.exec to
            dev.parray;
    exports dev.parray.fusion.explain to
            dev.parray;
    exports dev.parray.fusion.expr to
            dev.parray;
    exports dev.parray.fusion.jit.ir to
            dev.parray;
    exports dev.parray.fusion.jit.lift to
            dev.parray;
    exports dev.parray.fusion.keys to
            dev.parray;
    exports dev.parray.fusion.remote to
            dev.parray;
    exports dev.parray.fusion.sort to
            dev.parray;
}
