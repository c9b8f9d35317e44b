package dev.parray.fusion.jit.ir;

/** The operations in which lanes meet, written with the few instructions that are fast at every width. */
final class CrossLane {
    private final Builder code;
    private final Graph graph;

    CrossLane(Builder code) {
        this.code = code;
        this.graph = code.graph;
    }

    /** Tests a uniform part of the condition first, so that the mask is mostly not looked at. */
    IrValue any(IrValue mask) {
        if (mask.op() == Op.AND || mask.op() == Op.OR) {
            for (int side = 0; side < 2; side++) {
                if (!mask.operand(side).isVarying()) {
                    return code.binary(mask.op(), mask.operand(side), anyLane(mask.operand(1 - side)));
                }
            }
        }
        return anyLane(mask);
    }

    IrValue count(IrValue mask) {
        return code.bitMasks != null ? code.bitMasks.count(mask) : graph.pure(Op.COUNT, Type.INT, false, 0, null, mask);
    }

    IrValue lane(IrValue vector, int lane) {
        if (vector.type() == Type.BOOLEAN) {
            return code.convert(lane(code.convert(vector, Type.INT), lane), Type.BOOLEAN);
        }
        return vector.isVarying() ? graph.pure(Op.LANE, vector.type(), false, lane, null, vector) : vector;
    }

    IrValue fold(Op op, IrValue vector) {
        if (vector.type() == Type.BOOLEAN) {
            return code.convert(fold(op, code.convert(vector, Type.INT)), Type.BOOLEAN);
        }
        boolean orders = op == Op.MIN || op == Op.MAX;
        if (code.lanes() > 2
                && !(orders && vector.type() == Type.LONG && !code.cpu().hasAllLongInstructions())) {
            return graph.pure(Op.FOLD_LANES, vector.type(), false, 0, op, vector);
        }
        IrValue total = lane(vector, 0);
        for (int lane = 1; lane < code.lanes(); lane++) {
            total = code.binary(op, total, lane(vector, lane));
        }
        return total;
    }

    IrValue slide(IrValue vector, int distance, int group, IrValue fill) {
        IrValue lane = laneIndex(vector);
        IrValue moved = permute(vector, code.binary(Op.ADD, lane, -distance));
        return code.select(code.binary(Op.LESS, code.binary(Op.AND, lane, group - 1), distance), fill, moved);
    }

    IrValue spread(IrValue vector, int lane) {
        return permute(vector, code.constant(vector.type().integral(), lane));
    }

    IrValue reverse(IrValue vector) {
        return permute(vector, code.binary(Op.XOR, laneIndex(vector), code.lanes() - 1));
    }

    /** Indices wrap round the number of lanes. */
    private IrValue permute(IrValue vector, IrValue indices) {
        Type type = vector.type();
        if (!vector.isVarying()) {
            return vector;
        }

        if (type == Type.BOOLEAN) {
            return code.convert(permute(code.convert(vector, Type.INT), indices), type);
        }
        if (code.lanes() == 2) {
            // x86 has no shuffle of two lanes.
            IrValue takesFirst = code.binary(Op.EQUAL, code.binary(Op.AND, indices, 1), 0);
            return code.select(takesFirst, lane(vector, 0), lane(vector, 1));
        }
        IrValue bits = code.reinterpret(vector, type.integral());
        return code.reinterpret(graph.lanewise(Op.PERMUTE, bits.type(), null, bits, indices), type);
    }

    private IrValue anyLane(IrValue mask) {
        return code.bitMasks != null
                ? code.convert(count(mask), Type.BOOLEAN)
                : graph.pure(Op.ANY, Type.BOOLEAN, false, 0, null, mask);
    }

    private IrValue laneIndex(IrValue vector) {
        return code.laneIndex(vector.type().integral());
    }
}
