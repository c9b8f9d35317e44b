package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Lifter;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.tree.Signature;

/** Runs the user's functions from their bytecode, lifted into the loop. Whatever would throw bails out instead. */
public final class LiftedCalls implements Calls {
    private final Builder builder;
    private final Lifter lifter;

    public LiftedCalls(Builder builder, Lifter lifter) {
        this.builder = builder;
        this.lifter = lifter;
    }

    public Lifter lifter() {
        return lifter;
    }

    @Override
    public Symbol apply(Symbol function, Signature signature, Value live, Symbol... inputs) throws Refusal {
        return lifter.apply(function, signature, live, inputs);
    }

    @Override
    public Value value(Symbol result) throws Refusal {
        return result instanceof Symbol.Computed computed ? computed.value() : lifter.number(result);
    }

    @Override
    public void checkIndex(Value index, Value length, Value live) {
        Value last =
                builder.binary(Op.MIN, builder.subtract(length, builder.of(1L)), builder.of((long) Integer.MAX_VALUE));
        Value outside =
                builder.or(builder.less(index, builder.of(0)), builder.less(builder.convert(last, Type.INT), index));
        builder.bailIf(builder.and(live, outside));
    }
}
