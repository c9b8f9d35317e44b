package dev.parray.fusion.jit.emit;

/** Generated code that runs one range of positions. It never schedules or merges. */
public abstract class Kernel {
    protected Kernel() {}

    /**
     * Runs the positions {@code base + from} up to {@code base + to}, and returns the offset that it reached. These are
     * IR parameters 0 to 3.
     */
    public abstract int run(Object frame, long base, int from, int to);
}
