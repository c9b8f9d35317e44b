package dev.parray.fusion.jit.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;

/** Kernels of one tier, run either interpreted or compiled by C2. */
record Checks(boolean simd, boolean hot) {
    Loop.Compiled compile(Consumer<Loop> program) {
        Loop.Compiled compiled = Loop.compile(simd, program);
        assertThat(compiled.lanes() > 1).as("SIMD").isEqualTo(simd);
        return compiled;
    }

    /** Runs over the samples' length, last of all in one call, and requires that it does not bail out. */
    void run(String name, Loop.Compiled compiled, Object... arguments) {
        if (hot) {
            Heat.warm(name, compiled, Samples.LENGTH, arguments);
        }
        assertThat(compiled.run(Samples.LENGTH, arguments)).as(name).isEqualTo(Samples.LENGTH);
    }
}
