package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;

/**
 * A load from an array by lifted code.
 *
 * @param reference where {@link Values#reference} has the array, or the array of which it is a row
 * @param depth 0 for that array itself, 1 for one of its rows, and so on
 * @param index the index, in the builder that made the load
 */
public record Read(int reference, int depth, IrValue index) {}
