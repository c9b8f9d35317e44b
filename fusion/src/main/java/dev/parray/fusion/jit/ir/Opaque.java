package dev.parray.fusion.jit.ir;

/** A zero that the JIT cannot know, for code that it must not simplify. */
public final class Opaque {
    @SuppressWarnings("FieldCanBeFinal") // The JIT would fold a final field.
    private static int zero = 0;

    private Opaque() {}

    /** Kernels call this. */
    public static int zero() {
        return zero;
    }

    static IrValue zero(Builder code) {
        return code.call(Callee.ofStatic(Opaque.class, "zero", int.class));
    }
}
