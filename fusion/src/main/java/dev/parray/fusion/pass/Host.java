package dev.parray.fusion.pass;

import dev.parray.fusion.plan.Stage;

/**
 * The steps of a block that involve other passes or other threads, which the runner supplies. One that fails must first
 * tell the frame the offset that it {@linkplain Frame#reach reached}.
 */
public interface Host {
    /** Makes a range of an append readable, in place or in its buffer. */
    void feed(Stage append, Frame frame, long base, int from, int to);

    /** Sets a scanned stage's state to the carry into this block, and passes the next carry on if the block ends. */
    void carry(Stage scanned, Frame frame, long base, int to);

    /** Starts a stage that runs in order from the carry into this block, unless it has started. */
    void takeTurn(Stage inOrder, Frame frame, long base);

    /** Passes on the state of such a stage, which has run its whole block. */
    void endTurn(Stage inOrder, Frame frame, long base);

    /** Runs a step that keeps no state on {@linkplain Frame#fork forks} of the frame, side by side. */
    void share(Step step, Frame frame, long base, int from, int to);
}
