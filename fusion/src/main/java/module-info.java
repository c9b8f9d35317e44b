/** Turns lazy array expressions into fused loops, and those into generated kernels. Starts no threads. */
@SuppressWarnings("module") // The module that it is exported to is built after this one.
module dev.parray.fusion {
    requires java.management;
    requires static jdk.incubator.vector;
    requires static org.jspecify;

    exports dev.parray.fusion.emit to
            dev.parray;
    exports dev.parray.fusion.ir to
            dev.parray;
    exports dev.parray.fusion.kernel to
            dev.parray;
    exports dev.parray.fusion.lift to
            dev.parray;
    exports dev.parray.fusion.nest to
            dev.parray;
    exports dev.parray.fusion.plan to
            dev.parray;
    exports dev.parray.fusion.tree to
            dev.parray;
}
