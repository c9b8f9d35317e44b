package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** Writes each element at its position. For a filtered array it also writes a flag that says whether there is one. */
public final class Write extends Reduction {
    private final boolean flags;

    Write(Vertex vertex, boolean flags) {
        super(vertex);
        this.flags = flags;
    }

    /** Whether the vertex itself holds the one destination. */
    public boolean isPlain() {
        return !flags;
    }

    @Override
    public Fold open(Fold.Site site) {
        Vertex values = flags ? vertex.second() : vertex;
        return new Fold(site) {
            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                round.write(values, values.storage(), round.element());
                if (flags) {
                    round.write(vertex, Storage.INTS, builder.select(live, builder.of(1), builder.of(0)));
                }
                return null;
            }
        };
    }

    @Override
    public boolean isSequential() {
        return false;
    }
}
