package dev.parray.fusion.jit.ir;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The vector forms of the JDK's arithmetic methods. */
final class MathForms {
    private static final Set<Class<?>> OWNERS = Set.of(Math.class, StrictMath.class, Integer.class, Long.class);

    /** Methods that are no {@link Intrinsic}. The last three are called lane by lane, faster than their bytecode. */
    private static final Set<String> OTHERS = Set.of(
            "floor",
            "ceil",
            "rint",
            "round",
            "signum",
            "copySign",
            "multiplyHigh",
            "unsignedMultiplyHigh",
            "compress",
            "expand",
            "IEEEremainder");

    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final Builder code;

    MathForms(Builder code) {
        this.code = code;
    }

    static boolean knows(Callee callee) {
        return callee.isStatic()
                && OWNERS.contains(callee.owner())
                && (OTHERS.contains(callee.name()) || Intrinsic.ofMethod(callee.name()) != null);
    }

    /** A call with a varying argument. One that has no vector form is made lane by lane, with ints for booleans. */
    IrValue call(Callee callee, IrValue... arguments) {
        Type type = Type.of(callee.type().returnType());
        IrValue result = knows(callee) ? form(callee, arguments) : null;
        if (result == null) {
            IrValue[] numbers = new IrValue[arguments.length];
            Arrays.setAll(
                    numbers,
                    at -> code.convert(arguments[at], arguments[at].type().inMemory()));
            result = code.graph.lanewise(Op.CALL, type.inMemory(), callee, numbers);
        }
        return code.convert(result, type);
    }

    private @Nullable IrValue form(Callee callee, IrValue... arguments) {
        IrValue x = arguments[0];
        IrValue y = arguments[arguments.length - 1];
        return switch (callee.name()) {
            case "abs" -> abs(x);
            case "floor" -> floor(x);
            case "ceil" -> code.negate(floor(code.negate(x)));
            case "rint" -> rint(x);
            case "round" -> round(x);
            case "signum" -> signum(x);
            case "copySign" -> copySign(x, callee.owner() == StrictMath.class ? positiveIfNaN(y) : y);
            case "multiplyHigh" -> multiplyHigh(x, y);
            case "unsignedMultiplyHigh" -> unsignedMultiplyHigh(x, y);
            case "rotateLeft", "rotateRight" -> intrinsic(callee, x, code.convert(y, x.type()));
            // Math.pow itself treats a square so.
            case "pow" ->
                callee.owner() == Math.class && y == code.of(2.0) ? code.multiply(x, x) : intrinsic(callee, x, y);
            default -> intrinsic(callee, arguments);
        };
    }

    private @Nullable IrValue intrinsic(Callee callee, IrValue... arguments) {
        Intrinsic intrinsic = Intrinsic.ofMethod(callee.name());
        boolean mayDiffer = code.fastMath && callee.owner() == Math.class;
        return intrinsic != null
                        && (intrinsic.isExact() || mayDiffer)
                        && (intrinsic != Intrinsic.POW || code.cpu().hasVectorPower())
                ? code.graph.lanewise(Op.INTRINSIC, arguments[0].type(), intrinsic, arguments)
                : null;
    }

    /** Of any number but a uniform negative zero. */
    IrValue abs(IrValue x) {
        return x.isVarying() && (x.type() != Type.LONG || code.cpu().hasAllLongInstructions())
                ? code.graph.lanewise(Op.INTRINSIC, x.type(), Intrinsic.ABS, x)
                : code.select(code.binary(Op.LESS, x, 0), code.negate(x), x);
    }

    /** Long multiplication in halves. The JIT knows these shapes, and multiplies 32 bits by 32. */
    IrValue unsignedMultiplyHigh(IrValue x, IrValue y) {
        IrValue left = code.broadcast(x);
        IrValue right = code.broadcast(y);
        IrValue middle = code.add(halfProduct(high(left), low(right)), high(halfProduct(low(left), low(right))));
        IrValue carry = high(code.add(halfProduct(low(left), high(right)), low(middle)));
        return code.add(code.add(halfProduct(high(left), high(right)), high(middle)), carry);
    }

    private IrValue multiplyHigh(IrValue x, IrValue y) {
        IrValue zero = code.of(0L);
        IrValue excess = code.add(code.select(code.less(x, zero), y, zero), code.select(code.less(y, zero), x, zero));
        return code.subtract(unsignedMultiplyHigh(x, y), excess);
    }

    private IrValue halfProduct(IrValue left, IrValue right) {
        return code.graph.lanewise(Op.MULTIPLY, Type.LONG, null, left, right);
    }

    private IrValue low(IrValue longs) {
        return code.binary(Op.AND, longs, LOW_HALF);
    }

    private IrValue high(IrValue longs) {
        return code.binary(Op.SHIFT_RIGHT_UNSIGNED, longs, Integer.SIZE);
    }

    /** Adding the least number that has no fraction bits rounds to even. */
    private IrValue rint(IrValue x) {
        IrValue whole = number(x, x.type() == Type.FLOAT ? 0x1p23 : 0x1p52);
        IrValue rounded = code.subtract(code.add(abs(x), whole), whole);
        return code.select(code.less(abs(x), whole), withSign(rounded, x), x);
    }

    private IrValue floor(IrValue x) {
        IrValue nearest = rint(x);
        return code.select(code.less(x, nearest), code.subtract(nearest, number(x, 1)), nearest);
    }

    /** Differs from {@link #rint} only at a tie that it rounded down. The difference of the two is exact. */
    private IrValue round(IrValue x) {
        IrValue nearest = rint(x);
        IrValue tie = code.equal(code.subtract(x, nearest), number(x, 0.5));
        return code.select(tie, code.add(nearest, number(x, 1)), nearest);
    }

    private IrValue signum(IrValue x) {
        return x.type().isIntegral()
                ? code.binary(Op.MAX, code.binary(Op.MIN, x, 1), -1)
                : code.select(code.less(number(x, 0), abs(x)), withSign(number(x, 1), x), x);
    }

    private IrValue copySign(IrValue magnitude, IrValue sign) {
        IrValue cleared = code.binary(Op.AND, bits(magnitude), ~signBit(sign));
        return withSign(code.reinterpret(cleared, sign.type()), sign);
    }

    private IrValue withSign(IrValue positive, IrValue sign) {
        return code.reinterpret(code.or(bits(positive), code.binary(Op.AND, bits(sign), signBit(sign))), sign.type());
    }

    private IrValue positiveIfNaN(IrValue x) {
        return code.select(code.equal(x, x), x, number(x, 1));
    }

    private IrValue bits(IrValue x) {
        return code.reinterpret(x, x.type().integral());
    }

    private static long signBit(IrValue x) {
        return 1L << (x.type().bits() - 1);
    }

    private IrValue number(IrValue like, double number) {
        return code.constant(like.type(), like.type().bitsOf(number));
    }
}
