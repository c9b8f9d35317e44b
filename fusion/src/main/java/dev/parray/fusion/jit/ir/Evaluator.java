package dev.parray.fusion.jit.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Runs the scalar IR of one function without making a class of it. It gives up on a loop that does not end soon. */
public final class Evaluator {
    private static final int MOST_ROUNDS = 1_000;

    /** Supplies what the code does not compute itself. */
    public interface Inputs {
        /** Whether {@link #bitsOf} gives this value. It must for parameters, memory and calls with objects. */
        boolean supplies(IrValue value);

        long bitsOf(IrValue value, long[] operands);
    }

    private final Map<Block, List<IrValue>> code = new HashMap<>();
    private final Map<Object, Long> variables = new HashMap<>();
    private final Block body;
    private final IrValue result;
    private final long[] bits;
    private int rounds;

    /** For a result in the open block {@code body}, which lies directly in the root, and which a bail leaves. */
    public Evaluator(Builder builder, Block body, IrValue result) {
        this.body = body;
        this.result = result;
        this.bits = new long[builder.written()];
        for (IrValue value : builder.liveValues(result)) {
            code.computeIfAbsent(value.block(), _ -> new ArrayList<>()).add(value);
        }
    }

    /** The bits of the result; nothing if the code bails out or loops for too long. */
    public OptionalLong run(Inputs inputs) {
        rounds = 0;
        run(body.parent(), inputs);
        return run(body, inputs) == null ? OptionalLong.of(bits[result.id()]) : OptionalLong.empty();
    }

    /** Returns the loop that the block has left, if any. */
    private @Nullable Object run(Block block, Inputs inputs) {
        for (IrValue value : code.getOrDefault(block, List.of())) {
            long[] operands = new long[value.operands().size()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = bits[value.operand(i).id()];
            }
            Object left = null;
            switch (value.op()) {
                case WHEN -> left = operands[0] == 0 ? null : run((Block) value.detail(), inputs);
                case LOOP -> left = repeat((Block) value.detail(), inputs);
                case EXIT -> left = operands[0] == 0 ? null : value.detail();
                case SET -> variables.put(value.detail(), operands[0]);
                default -> {
                    long number = inputs.supplies(value) ? inputs.bitsOf(value, operands) : compute(value, operands);
                    bits[value.id()] = value.type().bits() == Integer.SIZE ? (int) number : number;
                }
            }
            if (left != null) {
                return left;
            }
        }
        return null;
    }

    private @Nullable Object repeat(Block loop, Inputs inputs) {
        Object left = null;
        while (left == null) {
            left = ++rounds > MOST_ROUNDS ? body : run(loop, inputs);
        }
        return left.equals(loop) ? null : left;
    }

    private long compute(IrValue value, long[] operands) {
        Type type = value.type();
        return switch (value.op()) {
            case CONSTANT -> value.bits();
            case GET -> variables.getOrDefault(value.detail(), 0L);
            case SELECT -> operands[0] != 0 ? operands[1] : operands[2];
            case NOT -> operands[0] ^ 1;
            case NEGATE -> type.isFloating() ? type.bitsOf(-type.toDouble(operands[0])) : -operands[0];
            case REINTERPRET -> operands[0];
            case CONVERT -> Constants.convert(value.operand(0).type(), operands[0], type);
            case NOT_EQUAL -> Constants.binary(Op.EQUAL, value.operand(0).type(), operands[0], operands[1]) ^ 1;
            case CALL -> call((Callee) value.detail(), value, operands);
            default -> Constants.binary(value.op(), value.operand(0).type(), operands[0], operands[1]);
        };
    }

    /** Calls a static method from numbers to a number, such as {@code Math.exp}. */
    private static long call(Callee callee, IrValue call, long[] operands) {
        Class<?>[] parameters = callee.type().parameterArray();
        Object[] arguments = new Object[operands.length];
        for (int i = 0; i < arguments.length; i++) {
            Type type = call.operand(i).type();
            arguments[i] = switch (type) {
                case FLOAT -> (Object) (float) type.toDouble(operands[i]);
                case DOUBLE -> (Object) type.toDouble(operands[i]);
                case LONG -> (Object) operands[i];
                default -> parameters[i] == short.class ? (Object) (short) operands[i] : (Object) (int) operands[i];
            };
        }
        try {
            Number number =
                    (Number) callee.owner().getMethod(callee.name(), parameters).invoke(null, arguments);
            return call.type().isFloating() ? call.type().bitsOf(number.doubleValue()) : number.longValue();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + callee.name(), e);
        }
    }
}
