package dev.parray.fusion.jit.lift;

import org.jspecify.annotations.Nullable;

/** The captures and fields that lifted code uses, as one terminal operation found them. */
public final class Values {
    final long[] words;
    final @Nullable Object[] references;
    boolean allInitialised = true;

    Values(int slots) {
        this.words = new long[slots];
        this.references = new Object[slots];
    }

    /** The number of slots. */
    public int size() {
        return words.length;
    }

    /** A number: an integer, or the raw bits of a float or a double. */
    public long word(int slot) {
        return words[slot];
    }

    public @Nullable Object reference(int slot) {
        return references[slot];
    }

    /** False if the code uses a class that is not initialised yet. A kernel bails out in the lanes that reach it. */
    public boolean allInitialised() {
        return allInitialised;
    }
}
