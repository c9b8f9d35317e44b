package dev.parray.fusion.policy;

/** The time on which every decision rests. A test brings its own, so that nothing depends on the machine. */
public class Clock {
    public static final Clock SYSTEM = new Clock();

    /** Time in the plain kernels that pays for lifting, which takes about this long in a fresh JVM. */
    private static final long FIRST_HOT_NANOS = 200_000_000;

    /** The same once the lifter's classes are loaded. */
    static final long HOT_NANOS = 4_000_000;

    private long hotNanos = FIRST_HOT_NANOS;

    protected Clock() {}

    /** As {@link System#nanoTime}. */
    public long now() {
        return System.nanoTime();
    }

    /** How long a pass runs before it is lifted. */
    public long hotNanos() {
        return hotNanos;
    }

    public void noteLifterLoaded() {
        hotNanos = HOT_NANOS;
    }
}
