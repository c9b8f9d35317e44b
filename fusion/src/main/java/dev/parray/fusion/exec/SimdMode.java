package dev.parray.fusion.exec;

/** When a pass uses its lifted kernels. The constants mean what those of the public {@code Simd} do. */
public enum SimdMode {
    AUTO,
    OFF,
    EAGER
}
