package dev.parray.fusion.jit.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values and blocks written so far. It records what it is given, and neither folds nor rewrites. */
final class Graph {
    final List<IrValue> values = new ArrayList<>();
    final Block root = new Block(null);
    Block current = root;

    static boolean anyVaries(IrValue... operands) {
        for (IrValue operand : operands) {
            if (operand.isVarying()) {
                return true;
            }
        }
        return false;
    }

    /** A pure value that varies if an operand does. */
    IrValue lanewise(Op op, Type type, @Nullable Object detail, IrValue... operands) {
        return pure(op, type, anyVaries(operands), 0, detail, operands);
    }

    IrValue pure(Op op, Type type, boolean varying, long bits, @Nullable Object detail, IrValue... operands) {
        Block home = home(operands);
        List<IrValue> inputs = List.of(operands);
        List<?> key = List.of(op, type, varying, bits, detail == null ? op : detail, inputs);
        IrValue value = home.shared.get(key);
        if (value == null) {
            value = add(new IrValue(values.size(), true, op, type, varying, inputs, bits, detail, home));
            home.shared.put(key, value);
        }
        return value;
    }

    IrValue effect(Op op, Type type, boolean varying, Object detail, IrValue... operands) {
        return add(new IrValue(values.size(), false, op, type, varying, List.of(operands), 0, detail, current));
    }

    /** The outermost block that sees all the operands. */
    Block home(IrValue... operands) {
        Block home = root;
        for (IrValue operand : operands) {
            home = operand.block().depth() > home.depth() ? operand.block() : home;
        }
        return home;
    }

    /** Notes an effect that need not be repeated by the code that follows it in the current block. */
    void remember(List<?> key, IrValue effect) {
        current.shared.put(key, effect);
    }

    @Nullable
    IrValue recall(List<?> key) {
        for (Block block = current; ; block = block.parent()) {
            IrValue known = block.shared.get(key);
            if (known != null || block == root) {
                return known;
            }
        }
    }

    /** Makes another open block the one that effects go to, and returns the one before. */
    Block moveTo(Block block) {
        Block before = current;
        current = block;
        return before;
    }

    Block begin() {
        current = new Block(current);
        return current;
    }

    Block end() {
        Block ended = current;
        current = ended.parent();
        ended.closed = true;
        return ended;
    }

    private IrValue add(IrValue value) {
        if (value.isVarying() && value.type() == Type.OBJECT) {
            throw new IllegalArgumentException("An object cannot vary by lane, as this " + value.op() + " would");
        }
        for (IrValue operand : value.operands()) {
            if (operand.block().closed) {
                throw new IllegalStateException(value.op() + " uses a " + operand.op() + " outside its block");
            }
        }
        values.add(value);
        return value;
    }
}
