package dev.parray;

/** When pipelines use SIMD kernels. Every choice gives the same bits. */
public enum Simd {
    /** A plan starts scalar, and switches once it is hot and its SIMD kernel has measured faster. The default. */
    AUTO,

    /** Scalar kernels only. */
    OFF,

    /** SIMD kernels from the first call and at any size. Slow to start, and meant for tests. */
    EAGER
}
