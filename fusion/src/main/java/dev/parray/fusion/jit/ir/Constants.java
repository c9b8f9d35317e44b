package dev.parray.fusion.jit.ir;

/** Computes operations on constants, as {@link IrValue#bits()}. */
final class Constants {
    private Constants() {}

    /** Any binary operation but an integer division by zero. */
    static long binary(Op op, IrValue left, IrValue right) {
        return binary(op, left.type(), left.bits(), right.bits());
    }

    static long binary(Op op, Type type, long left, long right) {
        return type.isFloating()
                ? onFloating(op, type, type.toDouble(left), type.toDouble(right))
                : onIntegers(op, type, left, right);
    }

    static long convert(IrValue operand, Type to) {
        return convert(operand.type(), operand.bits(), to);
    }

    static long convert(Type from, long number, Type to) {
        if (from.isFloating()) {
            return to.bitsOf(from.toDouble(number));
        }
        // Through a double, a long would be rounded twice.
        return to == Type.FLOAT ? to.bitsOf((float) number) : to == Type.DOUBLE ? to.bitsOf((double) number) : number;
    }

    /** The result for ints is right in its low half. */
    static long onIntegers(Op op, Type type, long left, long right) {
        int distance = (int) right & (type.bits() - 1);
        return switch (op) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case REMAINDER -> left % right;
            case MIN -> Math.min(left, right);
            case MAX -> Math.max(left, right);
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHIFT_LEFT -> left << distance;
            case SHIFT_RIGHT -> left >> distance;
            case SHIFT_RIGHT_UNSIGNED -> (type == Type.INT ? left & 0xFFFF_FFFFL : left) >>> distance;
            case EQUAL -> left == right ? 1 : 0;
            case LESS -> left < right ? 1 : 0;
            case LESS_OR_EQUAL -> left <= right ? 1 : 0;
            case BELOW -> Long.compareUnsigned(left, right) < 0 ? 1 : 0;
            default -> throw new IllegalArgumentException(op + " of " + type);
        };
    }

    /** A double has over twice a float's digits, so rounding its result again gives the float operation's result. */
    private static long onFloating(Op op, Type type, double left, double right) {
        return switch (op) {
            case ADD -> type.bitsOf(left + right);
            case SUBTRACT -> type.bitsOf(left - right);
            case MULTIPLY -> type.bitsOf(left * right);
            case DIVIDE -> type.bitsOf(left / right);
            case REMAINDER -> type.bitsOf(left % right);
            case MIN -> type.bitsOf(Math.min(left, right));
            case MAX -> type.bitsOf(Math.max(left, right));
            case EQUAL -> left == right ? 1 : 0;
            case LESS -> left < right ? 1 : 0;
            case LESS_OR_EQUAL -> left <= right ? 1 : 0;
            default -> throw new IllegalArgumentException(op + " of " + type);
        };
    }
}
