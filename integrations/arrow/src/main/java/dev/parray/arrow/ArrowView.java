package dev.parray.arrow;

import dev.parray.PArray;

/**
 * An array that reads an Arrow vector's memory in place. The view holds its own reference to that memory, so it stays
 * valid when the vector is closed or loads another batch, until the view is closed. Close it before the allocator.
 *
 * @param <A> the type of the array
 */
public final class ArrowView<A extends PArray> implements AutoCloseable {
    private final String column;
    private final A array;
    private final Loan loan;

    ArrowView(String column, A array, Loan loan) {
        this.column = column;
        this.array = array;
        this.loan = loan;
    }

    /**
     * Returns the array, in constant time. Once the view is closed, a terminal operation that would read the vector's
     * memory throws {@link IllegalStateException}; {@code materialize()} makes a copy that outlives the view.
     *
     * @throws IllegalStateException if the view is closed
     */
    public A array() {
        if (!loan.isOpen()) {
            throw new IllegalStateException("the view of column '" + column + "' is closed");
        }
        return array;
    }

    /** Gives up the memory. Closing twice has no effect. */
    @Override
    public void close() {
        loan.close();
    }
}
