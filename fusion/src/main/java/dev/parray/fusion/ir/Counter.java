package dev.parray.fusion.ir;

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
    private final Value start;
    private final Value current;
    private final int step;

    /** What each variable is set to at the end of a round. */
    private final Map<Variable, Value> steps = new LinkedHashMap<>();

    /** Counts in the open block. {@code hidesStep} keeps the JIT from seeing that the step is constant. */
    Counter(Builder code, Variable variable, int step, boolean hidesStep) {
        this.code = code;
        this.step = step;
        this.loop = code.graph.current;
        Block open = code.graph.moveTo(loop.parent());
        this.start = code.get(variable);
        code.graph.moveTo(open);
        this.current = code.get(variable);
        Value increment = hidesStep ? code.add(Opaque.zero(code), code.of(step)) : code.of(step);
        steps.put(variable, code.add(current, increment));
    }

    Value current() {
        return current;
    }

    /** The lanes {@code first + offsets}, carried round the loop, or null if they are not linear in the counter. */
    @Nullable
    Value carry(Value first, Value offsets) {
        List<?> key = List.of(this, first, offsets);
        Value lanes = loop.shared.get(key);
        if (lanes != null || offsets.block().depth() >= loop.depth()) {
            return lanes;
        }
        Value initial = at(first, start, REACH);
        Value atZero = at(first, code.of(0), REACH);
        Value atStep = at(first, code.of(step), REACH);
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
        for (Map.Entry<Variable, Value> next : steps.entrySet()) {
            code.set(next.getKey(), next.getValue());
        }
    }

    /** A linear value with the counter at {@code count}, or null for any other. */
    private @Nullable Value at(Value value, Value count, int reach) {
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
        Value left = at(value.operand(0), count, reach - 1);
        Value right = at(value.operand(1), count, reach - 1);
        return left == null || right == null ? null : code.binary(op, left, right);
    }
}
