package dev.parray.fusion.jit.emit;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Gets a kernel compiled by C2, in a JVM started with {@link #FLAGS}, and sees that it keeps vectors in registers. */
final class Heat {
    /**
     * The caller waits for each compilation, which comes after a fixed number of calls. That number is lowered for all
     * kernels but those that gather, where C2 needs the JDK's own methods to have a full profile.
     */
    static final List<String> FLAGS = List.of(
            "-Xbatch", "-XX:CompileCommand=quiet", "-XX:CompileCommand=CompileThresholdScaling,*Tested*::run,0.02");

    private static final int CALLS_TO_COMPILE = 400;

    /** Room for scratch arrays. One boxed vector a round would be several times this. */
    private static final int BYTES_PER_CALL = 1024;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Heat() {}

    static void warm(String name, Loop.Compiled compiled, int length, Object... arguments) {
        Object[] frame = Loop.frame(arguments);
        long allocated = 0;
        for (int attempt = 0; attempt < 60; attempt++) {
            for (int call = 0; call < CALLS_TO_COMPILE; call++) {
                int from = call * 131 * 16 % (length - 128);
                compiled.kernel().run(frame, 0, from, from + 2 * compiled.lanes());
            }
            long before = THREADS.getCurrentThreadAllocatedBytes();
            compiled.kernel().run(frame, 0, 0, length);
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated <= BYTES_PER_CALL) {
                return;
            }
        }
        throw new AssertionError(name + " allocates " + allocated + " bytes with " + compiled.lanes() + " lanes");
    }
}
