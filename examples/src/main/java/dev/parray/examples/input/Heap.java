package dev.parray.examples.input;

/** How much memory there is, for the messages about inputs that need more. */
public final class Heap {
    static final int MEGABYTE = 1 << 20;

    private Heap() {}

    static long bytes() {
        return Runtime.getRuntime().maxMemory();
    }

    /** Names the heap's size, and the remedy. */
    public static String describe() {
        return "the heap of " + bytes() / MEGABYTE + " MB (java -Xmx sets its size)";
    }
}
