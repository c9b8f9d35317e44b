package dev.parray.fusion.jit.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The int that counts a loop's rounds. A ramp that is linear in it goes round the loop in a variable of its own, which
 * costs one vector addition a round where making it afresh costs scalar arithmetic, a broadcast and an addition.
 */
final class Counter {
    private static final int REACH = 6;

    private final Builder code;
    private final Block loop;
    private final IrValue start;
    private final IrValue current;
    private final int step;

    /** What each variable is set to at the end of a round. */
    private final Map<Variable, IrValue> steps = new LinkedHashMap<>();

    /** Counts in the open block. {@code hidesStep} keeps the JIT from seeing that the step is constant. */
    Counter(Builder code, Variable variable, int step, boolean hidesStep) {
        this.code = code;
        this.step = step;
        this.loop = code.graph.current;
        Block open = code.graph.moveTo(loop.parent());
        this.start = code.get(variable);
        code.graph.moveTo(open);
        this.current = code.get(variable);
        IrValue increment = hidesStep ? code.add(Opaque.zero(code), code.of(step)) : code.of(step);
        steps.put(variable, code.add(current, increment));
    }

    IrValue current() {
        return current;
    }

    /** The lanes {@code first + offsets}, carried round the loop, or null if they are not linear in the counter. */
    @Nullable
    IrValue carry(IrValue first, IrValue offsets) {
        List<?> key = List.of(this, first, offsets);
        IrValue lanes = loop.shared.get(key);
        if (lanes != null || offsets.block().depth() >= loop.depth()) {
            return lanes;
        }
        IrValue initial = at(first, start, REACH);
        IrValue atZero = at(first, code.of(0), REACH);
        IrValue atStep = at(first, code.of(step), REACH);
        if (initial == null || atZero == null || atStep == null) {
            return null;
        }
        Block open = code.graph.moveTo(loop.parent());
        Variable variable = code.variable(code.add(offsets, initial), true);
        code.graph.moveTo(loop);
        lanes = code.get(variable);
        steps.put(variable, code.add(lanes, code.subtract(atStep, atZero)));
        code.graph.moveTo(open);
        loop.shared.put(key, lanes);
        return lanes;
    }

    void endRound() {
        for (Map.Entry<Variable, IrValue> next : steps.entrySet()) {
            code.set(next.getKey(), next.getValue());
        }
    }

    /** A linear value with the counter at {@code count}, or null for any other. */
    private @Nullable IrValue at(IrValue value, IrValue count, int reach) {
        if (value.block() != loop) {
            return value;
        }
        Op op = value.op();
        if (value == current || (op == Op.CONVERT && value.type() == Type.LONG && value.operand(0) == current)) {
            return code.convert(count, value.type());
        }
        boolean scales =
                (op == Op.MULTIPLY || op == Op.SHIFT_LEFT) && value.operand(1).block() != loop;
        boolean linear = scales
                || op == Op.ADD
                || op == Op.SUBTRACT
                || (op == Op.MULTIPLY && value.operand(0).block() != loop);
        if (!linear || reach == 0) {
            return null;
        }
        IrValue left = at(value.operand(0), count, reach - 1);
        IrValue right = at(value.operand(1), count, reach - 1);
        return left == null || right == null ? null : code.binary(op, left, right);
    }
}
