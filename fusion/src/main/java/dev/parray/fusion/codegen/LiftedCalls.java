package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.RowBuffer;

/** Runs the user's functions from their bytecode, lifted into the loop. Whatever would throw bails out instead. */
public final class LiftedCalls implements Calls {
    private final Builder builder;
    private final Lifter lifter;

    private final Nest nest;

    LiftedCalls(Builder builder, Lifter lifter, Nest nest) {
        this.nest = nest;
        this.builder = builder;
        this.lifter = lifter;
    }

    public Lifter lifter() {
        return lifter;
    }

    @Override
    public Symbol apply(Symbol function, Signature signature, IrValue live, Symbol... inputs) throws Refusal {
        return lifter.apply(function, signature, live, inputs);
    }

    @Override
    public IrValue value(Symbol result) throws Refusal {
        return result instanceof Symbol.Computed computed ? computed.value() : lifter.number(result);
    }

    @Override
    public void checkIndex(IrValue index, IrValue length, IrValue live) {
        // Read as unsigned, 2^31 is above every index that is not negative.
        IrValue limit = builder.convert(builder.binary(Op.MIN, length, builder.of(1L << 31)), Type.INT);
        builder.bailIf(builder.and(live, builder.not(builder.binary(Op.BELOW, index, limit))));
    }

    @Override
    public IrValue component(Symbol record, Class<?> owner, String name, Class<?> type, IrValue live) throws Refusal {
        if (record instanceof Symbol.Instance instance) {
            return lifter.number(instance.field(name));
        }
        throw new Refusal("takes objects", Refusal.USE_NUMBERS);
    }

    @Override
    public void addRow(IrValue rows, Symbol node, IrValue live) throws Refusal {
        Vertex row = nest.row(node, live);
        IrValue length = nest.loops().length(row, live);
        IrValue array =
                builder.invoke(Callee.ofInstance(RowBuffer.class, "reserve", Object.class, int.class), rows, length);
        IrValue size = builder.invoke(Callee.ofInstance(RowBuffer.class, "size", int.class), rows);
        IrValue end = nest.loops().pack(row, live, array, size);
        new RealCalls(builder)
                .invoke(Callee.ofInstance(RowBuffer.class, "commit", void.class, int.class), live, rows, end);
    }
}
