package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.ir.Type.DOUBLE;
import static dev.parray.fusion.jit.ir.Type.FLOAT;
import static dev.parray.fusion.jit.ir.Type.INT;
import static dev.parray.fusion.jit.ir.Type.LONG;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** An operation as IR, and as plain Java on boxed values. A null from the latter means that it is undefined. */
record Operation(
        String name, List<Type> operands, BiFunction<Builder, IrValue[], IrValue> ir, Function<Object[], Object> java) {
    static final List<Type> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE);

    static List<Operation> all() {
        List<Operation> all = new ArrayList<>();
        for (Type type : NUMBERS) {
            for (Op op : Op.values()) {
                if (meaning(op, Samples.box(type, 1), Samples.box(type, 1)) != null) {
                    all.add(binary(op, type));
                }
            }
            for (Type to : NUMBERS) {
                if (to != type) {
                    all.add(new Operation(
                            type + " to " + to,
                            List.of(type),
                            (code, x) -> code.convert(x[0], to),
                            x -> Samples.box(to, (Number) x[0])));
                }
            }
            all.add(new Operation(
                    "negate " + type,
                    List.of(type),
                    (code, x) -> code.negate(x[0]),
                    x -> meaning(Op.MULTIPLY, x[0], Samples.box(type, -1))));
            if (type.isIntegral()) {
                all.add(divisibility(type));
            }
            for (Type tested : NUMBERS) {
                all.add(select(tested, type));
            }
        }
        for (Class<?> owner : List.of(Math.class, Integer.class, Long.class)) {
            Arrays.stream(owner.getMethods())
                    .filter(method -> Builder.hasOwnForm(calleeOf(method)))
                    .sorted(Comparator.comparing(Method::toString))
                    .forEach(method -> all.add(call(method)));
        }
        return all;
    }

    private static Operation binary(Op op, Type type) {
        boolean checked = type.isIntegral() && (op == Op.DIVIDE || op == Op.REMAINDER);
        return new Operation(
                op + " " + type,
                List.of(type, op.shifts() ? INT : type),
                (code, x) -> checked ? code.divide(op, x[0], x[1], code.of(false)) : code.binary(op, x[0], x[1]),
                x -> meaning(op, x[0], x[1]));
    }

    /** The second test is of a multiple, unless that overflows. */
    private static Operation divisibility(Type type) {
        Object zero = Samples.box(type, 0);
        return new Operation(
                "REMAINDER " + type + " is zero",
                List.of(type, type),
                (code, x) -> {
                    IrValue none = code.constant(type, 0);
                    IrValue plain = code.divide(Op.REMAINDER, x[0], x[1], code.of(false));
                    IrValue ofProduct = code.divide(Op.REMAINDER, code.multiply(x[0], x[1]), x[1], code.of(false));
                    return code.binary(Op.XOR, code.equal(plain, none), code.equal(ofProduct, none));
                },
                x -> x[1].equals(zero)
                        ? null
                        : zero.equals(meaning(Op.REMAINDER, x[0], x[1]))
                                ^ zero.equals(meaning(Op.REMAINDER, meaning(Op.MULTIPLY, x[0], x[1]), x[1])));
    }

    /** Joins conditions on two types, so that masks are cast, and chooses by the result. */
    private static Operation select(Type tested, Type chosen) {
        return new Operation(
                "select " + chosen + " by " + tested,
                List.of(tested, tested, chosen),
                (code, x) -> {
                    IrValue negative = code.less(x[2], code.constant(chosen, 0));
                    IrValue either = code.or(code.less(x[0], x[1]), code.and(code.equal(x[0], x[1]), negative));
                    return code.select(code.binary(Op.XOR, code.not(either), negative), x[2], code.negate(x[2]));
                },
                x -> {
                    boolean negative = ((Number) x[2]).doubleValue() < 0;
                    boolean either = (Boolean) meaning(Op.LESS, x[0], x[1])
                            || ((Boolean) meaning(Op.EQUAL, x[0], x[1]) && negative);
                    return either == negative ? x[2] : meaning(Op.MULTIPLY, x[2], Samples.box(chosen, -1));
                });
    }

    private static Operation call(Method method) {
        List<Type> operands =
                Arrays.stream(method.getParameterTypes()).map(Type::of).toList();
        String name = method.getDeclaringClass().getSimpleName() + "." + method.getName() + operands;
        return new Operation(name, operands, (code, x) -> code.call(calleeOf(method), x), x -> {
            try {
                return method.invoke(null, x);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        });
    }

    private static Callee calleeOf(Method method) {
        return Callee.ofStatic(
                method.getDeclaringClass(), method.getName(), method.getReturnType(), method.getParameterTypes());
    }

    static Object meaning(Op op, Object left, Object right) {
        Number y = (Number) right;
        return switch (left) {
            case Integer x -> onInts(op, x, y.intValue());
            case Long x -> onLongs(op, x, y.longValue());
            case Float x -> onFloats(op, x, y.floatValue());
            default -> onDoubles(op, (Double) left, y.doubleValue());
        };
    }

    private static Object onInts(Op op, int x, int y) {
        return switch (op) {
            case SHIFT_LEFT -> x << y;
            case SHIFT_RIGHT -> x >> y;
            case SHIFT_RIGHT_UNSIGNED -> x >>> y;
            default -> {
                Object wide = onLongs(op, x, y);
                yield wide instanceof Long number ? Integer.valueOf(number.intValue()) : wide;
            }
        };
    }

    private static Object onLongs(Op op, long x, long y) {
        return switch (op) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> y == 0 ? null : x / y;
            case REMAINDER -> y == 0 ? null : x % y;
            case MIN -> Math.min(x, y);
            case MAX -> Math.max(x, y);
            case AND -> x & y;
            case OR -> x | y;
            case XOR -> x ^ y;
            case SHIFT_LEFT -> x << y;
            case SHIFT_RIGHT -> x >> y;
            case SHIFT_RIGHT_UNSIGNED -> x >>> y;
            case EQUAL -> x == y;
            case NOT_EQUAL -> x != y;
            case LESS -> x < y;
            case LESS_OR_EQUAL -> x <= y;
            case BELOW -> Long.compareUnsigned(x, y) < 0;
            default -> null;
        };
    }

    private static Object onFloats(Op op, float x, float y) {
        return switch (op) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> x / y;
            default -> {
                Object exact = onDoubles(op, x, y);
                yield exact instanceof Double number ? Float.valueOf(number.floatValue()) : exact;
            }
        };
    }

    private static Object onDoubles(Op op, double x, double y) {
        return switch (op) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> x / y;
            case REMAINDER -> x % y;
            case MIN -> Math.min(x, y);
            case MAX -> Math.max(x, y);
            case EQUAL -> x == y;
            case NOT_EQUAL -> x != y;
            case LESS -> x < y;
            case LESS_OR_EQUAL -> x <= y;
            default -> null;
        };
    }

    /** Whether a uniform or constant last operand leads to other vector code. */
    boolean dependsOnKindOfOperand() {
        return name.matches("(DIVIDE|REMAINDER) (INT|LONG).*|SHIFT_RIGHT LONG|Math.multiplyHigh.*");
    }

    @Override
    public String toString() {
        return name;
    }
}
