package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Callee;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.tree.Signature;
import java.util.Objects;

/** Calls the user's own function objects. Each kernel has its own call sites, so the JIT inlines them. */
public final class RealCalls implements Calls {
    private static final Callee CHECK_INDEX =
            Callee.ofStatic(Objects.class, "checkIndex", long.class, long.class, long.class);

    private final Builder builder;

    public RealCalls(Builder builder) {
        this.builder = builder;
    }

    @Override
    public Symbol apply(Symbol function, Signature signature, Value live, Symbol... inputs) {
        Value[] arguments = new Value[inputs.length + 1];
        arguments[0] = value(function);
        for (int i = 0; i < inputs.length; i++) {
            arguments[i + 1] = value(inputs[i]);
        }
        return new Symbol.Computed(invoke(signature.method(), live, arguments));
    }

    /** Calls a method where the uniform {@code live} holds, and gives zero elsewhere. */
    public Value invoke(Callee callee, Value live, Value... arguments) {
        if (live.isConstant(1)) {
            return builder.invoke(callee, arguments);
        }
        Type type = Type.of(callee.type().returnType());
        Variable result = type == Type.VOID ? null : builder.variable(builder.constant(type, 0), false);
        builder.begin();
        Value value = builder.invoke(callee, arguments);
        if (result != null) {
            builder.set(result, value);
        }
        builder.endWhen(live);
        return result == null ? live : builder.get(result);
    }

    @Override
    public Value value(Symbol result) {
        return ((Symbol.Computed) result).value();
    }

    @Override
    public void checkIndex(Value index, Value length, Value live) {
        invoke(CHECK_INDEX, live, builder.convert(index, Type.LONG), length);
    }
}
