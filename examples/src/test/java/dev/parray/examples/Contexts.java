package dev.parray.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PContext;
import dev.parray.Simd;
import dev.parray.gang.Gang;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs a program in the ways that must not change its result. */
public final class Contexts {
    /** Takes a program's progress. */
    public static final IntConsumer QUIET = _ -> {};

    private Contexts() {}

    /** The result, once it has proved equal with scalar kernels on one thread and SIMD kernels on three. */
    public static <T> T inEveryContext(Supplier<T> program) {
        T scalar = PContext.sequential().withSimd(Simd.OFF).call(program);
        try (Gang gang = Gang.of(3)) {
            assertThat(PContext.current().withGang(gang).withSimd(Simd.EAGER).call(program))
                    .isEqualTo(scalar);
        }
        return scalar;
    }
}
