package dev.parray.fusion.jit.ir;

/** Estimates the bytes of bytecode that a value becomes, erring on the high side. */
final class Weights {
    private static final int OPERAND = 3;
    private static final int BROADCAST = 10;

    /** Telling the JIT the class of a vector. */
    private static final int PIN = 14;

    private static final int UNROLLED_LANES = 8;

    private Weights() {}

    static int of(IrValue value) {
        int bytes = value.isVarying() ? ofVarying(value) : ofUniform(value);
        return bytes + OPERAND * value.operands().size();
    }

    private static int ofUniform(IrValue value) {
        return switch (value.op()) {
            case CONSTANT, PARAMETER -> 0;
            case SELECT, LENGTH, GUARDED_LOAD, ON_FAILURE -> 20;
            case LOAD, STORE -> ((Storage) value.detail()).isSegment() ? 18 : 6;
            case CALL, ANY, COUNT, FOLD_LANES, LANE -> 9;
            default -> value.op().compares() ? 10 : 3;
        };
    }

    private static int ofVarying(IrValue value) {
        if (value.runsLaneByLane()) {
            return 70 + UNROLLED_LANES * (10 + 5 * value.operands().size());
        }
        return switch (value.op()) {
            case LOAD, STORE, GUARDED_LOAD ->
                (value.op() == Op.GUARDED_LOAD ? 45 : 30) + (((Storage) value.detail()).bytes() < 4 ? 3 * PIN : 0);
            case RAMP -> 0;
            case GET, CONVERT, REINTERPRET, LANE_INDEX -> 14 + PIN;
            default -> {
                int bytes = 10;
                for (IrValue operand : value.operands()) {
                    bytes += !operand.isVarying() ? BROADCAST : operand.type() == Type.BOOLEAN ? PIN : 0;
                }
                IrValue receiver = value.operand(value.op() == Op.SELECT ? 2 : 0);
                yield bytes + (receiver.isVarying() ? 0 : PIN);
            }
        };
    }
}
