package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** One round of a loop, as a {@link Fold} in it sees it. */
public interface Round {
    /** The offset of the round's first lane. */
    IrValue offset();

    /** The element that the fold is given. */
    IrValue element() throws Refusal;

    /** Ends the loop at this round. */
    void leaveIf(IrValue condition);

    /** Applies the user's operator in the live lanes. */
    IrValue combine(IrValue left, IrValue right, IrValue live) throws Refusal;

    /** Gives the element to the user's action in the live lanes, after a container if there is one. */
    void accept(@Nullable IrValue container, IrValue live) throws Refusal;

    /** Writes a value at this round's positions of the array or segment that {@code owner} holds. */
    void write(Vertex owner, Storage storage, IrValue value) throws Refusal;

    /** Adds the element, which is a row, to a {@link RowBuffer}. */
    void addRow(IrValue rows, IrValue live) throws Refusal;
}
