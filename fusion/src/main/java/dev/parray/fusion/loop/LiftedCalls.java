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
        // Read as unsigned, 2^31 is above every index that is not negative.
        Value limit = builder.convert(builder.binary(Op.MIN, length, builder.of(1L << 31)), Type.INT);
        builder.bailIf(builder.and(live, builder.not(builder.binary(Op.BELOW, index, limit))));
    }
}
