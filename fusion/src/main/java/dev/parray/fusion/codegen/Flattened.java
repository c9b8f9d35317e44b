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
    /** Writes the code that gives one value for a row. */
    interface PerRow {
        Symbol write(Vertex row, IrValue live) throws Refusal;
    }

    private Flattened() {}

    static boolean is(Vertex array) {
        Vertex source = array;
        while (source.kind() == Kind.MAP || source.kind() == Kind.FILTER) {
            source = source.first();
        }
        return source.kind() == Kind.FLATTEN;
    }

    /** The array of what {@code function} gives for each row of a flattened array: a map to ints, or its totals. */
    static Vertex mapRows(Terms terms, Vertex array, Kind kind, IrValue live, PerRow function) throws Refusal {
        if (array.kind() == Kind.FLATTEN && is(array.first())) {
            // In a chain, the later flatMap moves inside the rows of the earlier.
            return mapRows(
                    terms,
                    array.first(),
                    kind,
                    live,
                    (rows, rowLive) -> function.write(
                            terms.step(Kind.FLATTEN, array.type(), null, rows, null, null, rowLive), rowLive));
        }
        if (array.kind() == Kind.FLATTEN) {
            Inline perRow = (row, rowLive) -> function.write(terms.vertex(row, rowLive), rowLive);
            return terms.step(
                    kind,
                    kind == Kind.MAP ? Type.INT : Type.OBJECT,
                    null,
                    array.first(),
                    null,
                    new Symbol.Foreign(perRow),
                    live);
        }
        Symbol step = terms.of(array).payload();
        return mapRows(terms, array.first(), kind, live, (row, rowLive) -> {
            Vertex stepped = terms.step(array.kind(), array.type(), array.signature(), row, null, step, rowLive);
            return function.write(stepped, rowLive);
        });
    }
}
