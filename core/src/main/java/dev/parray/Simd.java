package dev.parray;

import dev.parray.fusion.exec.SimdMode;

/** When pipelines use SIMD kernels. Every choice gives the same bits. */
public enum Simd {
    /** A plan starts scalar, and switches once it is hot and its SIMD kernel has measured faster. The default. */
    AUTO(SimdMode.AUTO),

    /** Scalar kernels only. */
    OFF(SimdMode.OFF),

    /** SIMD kernels from the first call and at any size. Slow to start, and meant for tests. */
    EAGER(SimdMode.EAGER);

    final SimdMode mode;

    Simd(SimdMode mode) {
        this.mode = mode;
    }

    static Simd of(SimdMode mode) {
        return mode == SimdMode.AUTO ? AUTO : mode == SimdMode.OFF ? OFF : EAGER;
    }
}
