package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;

/**
 * A {@code flatMap} inside a lambda. As in a pipeline of its own, the maps and filters after it move inside each of its
 * rows, and what is wanted of it becomes a map over the rows. That map's function is code that writes a further loop.
 */
final class Flattened {
    /** Writes the code that gives one number for a row. */
    interface PerRow {
        IrValue write(Vertex row, IrValue live) throws Refusal;
    }

    private Flattened() {}

    static boolean is(Vertex array) {
        Vertex source = array;
        while (source.kind() == Kind.MAP || source.kind() == Kind.FILTER) {
            source = source.first();
        }
        return source.kind() == Kind.FLATTEN;
    }

    /** The array of what {@code function} gives for each row of a flattened array. */
    static Vertex mapRows(Terms terms, Vertex array, Type type, IrValue live, PerRow function) throws Refusal {
        if (array.kind() == Kind.FLATTEN) {
            Inline perRow = (row, rowLive) -> function.write(terms.vertex(row, rowLive), rowLive);
            return terms.step(Kind.MAP, type, null, array.first(), null, new Symbol.Foreign(perRow), live);
        }
        Symbol step = terms.of(array).payload();
        return mapRows(terms, array.first(), type, live, (row, rowLive) -> {
            Vertex stepped = terms.step(array.kind(), array.type(), array.signature(), row, null, step, rowLive);
            return function.write(stepped, rowLive);
        });
    }
}
