package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.RowBuffer;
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
    public Symbol apply(Symbol function, Signature signature, IrValue live, Symbol... inputs) {
        IrValue[] arguments = new IrValue[inputs.length + 1];
        arguments[0] = value(function);
        for (int i = 0; i < inputs.length; i++) {
            arguments[i + 1] = value(inputs[i]);
        }
        return new Symbol.Computed(invoke(signature.method(), live, arguments));
    }

    /** Calls a method where the uniform {@code live} holds, and gives zero elsewhere. */
    public IrValue invoke(Callee callee, IrValue live, IrValue... arguments) {
        if (live.isConstant(1)) {
            return builder.invoke(callee, arguments);
        }
        Type type = Type.of(callee.type().returnType());
        Variable result = type == Type.VOID ? null : builder.variable(builder.constant(type, 0), false);
        builder.begin();
        IrValue value = builder.invoke(callee, arguments);
        if (result != null) {
            builder.set(result, value);
        }
        builder.endWhen(live);
        return result == null ? live : builder.get(result);
    }

    @Override
    public IrValue value(Symbol result) {
        return ((Symbol.Computed) result).value();
    }

    @Override
    public void checkIndex(IrValue index, IrValue length, IrValue live) {
        invoke(CHECK_INDEX, live, builder.convert(index, Type.LONG), length);
    }

    @Override
    public IrValue component(Symbol record, Class<?> owner, String name, Class<?> type, IrValue live) {
        return invoke(Callee.ofInstance(owner, name, type), live, value(record));
    }

    @Override
    public void addRow(IrValue rows, Symbol row, IrValue live) {
        invoke(Callee.ofInstance(RowBuffer.class, "add", void.class, Node.class), live, rows, value(row));
    }
}
