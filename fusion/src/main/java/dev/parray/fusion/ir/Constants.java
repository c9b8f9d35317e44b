package dev.parray.fusion.ir;

/** Computes operations on constants, as {@link Value#bits()}. */
final class Constants {
    private Constants() {}

    /** Any binary operation but an integer division by zero. */
    static long binary(Op op, Value left, Value right) {
        Type type = left.type();
        return type.isFloating()
                ? onFloating(op, type, toDouble(left), toDouble(right))
                : onIntegers(op, type, left.bits(), right.bits());
    }

    static long convert(Value operand, Type to) {
        if (operand.type().isFloating()) {
            double number = toDouble(operand);
            return to.isFloating() ? bitsOf(to, number) : to == Type.INT ? (int) number : (long) number;
        }
        long number = operand.bits();
        // Through a double, a long would be rounded twice.
        return to == Type.FLOAT ? bitsOf(to, (float) number) : to == Type.DOUBLE ? bitsOf(to, (double) number) : number;
    }

    static long bitsOf(Type type, double number) {
        return type == Type.FLOAT ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number);
    }

    static double toDouble(Value constant) {
        return constant.type() == Type.FLOAT
                ? Float.intBitsToFloat((int) constant.bits())
                : Double.longBitsToDouble(constant.bits());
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
            case ADD -> bitsOf(type, left + right);
            case SUBTRACT -> bitsOf(type, left - right);
            case MULTIPLY -> bitsOf(type, left * right);
            case DIVIDE -> bitsOf(type, left / right);
            case REMAINDER -> bitsOf(type, left % right);
            case MIN -> bitsOf(type, Math.min(left, right));
            case MAX -> bitsOf(type, Math.max(left, right));
            case EQUAL -> left == right ? 1 : 0;
            case LESS -> left < right ? 1 : 0;
            case LESS_OR_EQUAL -> left <= right ? 1 : 0;
            default -> throw new IllegalArgumentException(op + " of " + type);
        };
    }
}
