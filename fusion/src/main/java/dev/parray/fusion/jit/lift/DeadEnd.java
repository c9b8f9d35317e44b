package dev.parray.fusion.jit.lift;

/** Ends the interpretation of a path on which every lane has bailed out. */
final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1;

    DeadEnd() {
        super(null, null, false, false);
    }
}
