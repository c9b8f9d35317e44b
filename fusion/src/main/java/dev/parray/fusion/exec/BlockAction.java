package dev.parray.fusion.exec;

/** Takes the elements of some columns, one block at a time. */
public interface BlockAction {
    /**
     * {@code buffers} holds a Java array per column, with {@code count} elements. They are reused for the next block.
     */
    void accept(long position, Object[] buffers, int count);

    /** Whether it may run the user's code, which can be slow or wait for a class that the caller is initialising. */
    boolean callsUser();

    /** Whether it wants the elements before a failure, on one of which it might itself fail. */
    default boolean takesPartialBlocks() {
        return true;
    }
}
