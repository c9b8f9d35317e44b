package dev.parray.fusion.ir;

import dev.parray.fusion.simd.Machine;

/** The operations in which lanes meet, written with the few instructions that are fast at every width. */
final class CrossLane {
    private final Builder code;
    private final Graph graph;

    CrossLane(Builder code) {
        this.code = code;
        this.graph = code.graph;
    }

    /** Tests a uniform part of the condition first, so that the mask is mostly not looked at. */
    Value any(Value mask) {
        if (mask.op() == Op.AND || mask.op() == Op.OR) {
            for (int side = 0; side < 2; side++) {
                if (!mask.operand(side).isVarying()) {
                    return code.binary(mask.op(), mask.operand(side), anyLane(mask.operand(1 - side)));
                }
            }
        }
        return anyLane(mask);
    }

    Value count(Value mask) {
        return code.bitMasks != null ? code.bitMasks.count(mask) : graph.pure(Op.COUNT, Type.INT, false, 0, null, mask);
    }

    Value lane(Value vector, int lane) {
        if (vector.type() == Type.BOOLEAN) {
            return code.convert(lane(code.convert(vector, Type.INT), lane), Type.BOOLEAN);
        }
        return vector.isVarying() ? graph.pure(Op.LANE, vector.type(), false, lane, null, vector) : vector;
    }

    Value fold(Op op, Value vector) {
        if (vector.type() == Type.BOOLEAN) {
            return code.convert(fold(op, code.convert(vector, Type.INT)), Type.BOOLEAN);
        }
        boolean orders = op == Op.MIN || op == Op.MAX;
        if (code.lanes() > 2 && !(orders && vector.type() == Type.LONG && !Machine.hasAllLongInstructions())) {
            return graph.pure(Op.FOLD_LANES, vector.type(), false, 0, op, vector);
        }
        Value total = lane(vector, 0);
        for (int lane = 1; lane < code.lanes(); lane++) {
            total = code.binary(op, total, lane(vector, lane));
        }
        return total;
    }

    Value slide(Value vector, int distance, int group, Value fill) {
        Value lane = laneIndex(vector);
        Value moved = permute(vector, code.binary(Op.ADD, lane, -distance));
        return code.select(code.binary(Op.LESS, code.binary(Op.AND, lane, group - 1), distance), fill, moved);
    }

    Value spread(Value vector, int lane) {
        return permute(vector, code.constant(vector.type().integral(), lane));
    }

    Value reverse(Value vector) {
        return permute(vector, code.binary(Op.XOR, laneIndex(vector), code.lanes() - 1));
    }

    /** Indices wrap round the number of lanes. */
    private Value permute(Value vector, Value indices) {
        Type type = vector.type();
        if (!vector.isVarying()) {
            return vector;
        }

        if (type == Type.BOOLEAN) {
            return code.convert(permute(code.convert(vector, Type.INT), indices), type);
        }
        if (code.lanes() == 2) {
            // x86 has no shuffle of two lanes.
            Value takesFirst = code.binary(Op.EQUAL, code.binary(Op.AND, indices, 1), 0);
            return code.select(takesFirst, lane(vector, 0), lane(vector, 1));
        }
        Value bits = code.reinterpret(vector, type.integral());
        return code.reinterpret(graph.lanewise(Op.PERMUTE, bits.type(), null, bits, indices), type);
    }

    private Value anyLane(Value mask) {
        return code.bitMasks != null
                ? code.convert(count(mask), Type.BOOLEAN)
                : graph.pure(Op.ANY, Type.BOOLEAN, false, 0, null, mask);
    }

    private Value laneIndex(Value vector) {
        return code.laneIndex(vector.type().integral());
    }
}
