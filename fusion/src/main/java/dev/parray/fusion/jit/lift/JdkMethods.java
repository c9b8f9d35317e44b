package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's methods that are not inlined from their bytecode, because there is none or because the IR does better. */
final class JdkMethods {
    private static final Set<Class<?>> OPTIONALS = Set.of(OptionalInt.class, OptionalLong.class, OptionalDouble.class);

    private static final Set<String> COSTLY = Set.of(
            "exp expm1 log log10 log1p pow sin cos tan asin acos atan atan2 sinh cosh tanh cbrt hypot IEEEremainder"
                    .split(" "));

    private JdkMethods() {}

    /** The result of a call, or null if the method is to be inlined. */
    static @Nullable Symbol call(Context context, Target target, List<Symbol> arguments, Lanes lanes) throws Refusal {
        Class<?> owner = target.owner();
        if (owner == DoubleSummaryStatistics.class && target.name().equals("<init>") && arguments.size() > 1) {
            return constructStatistics(context, arguments, lanes);
        }
        if (!target.isStatic()) {
            return null;
        }
        if (OPTIONALS.contains(owner) && target.name().equals("empty")) {
            return Instances.create(context, owner, null);
        }
        boolean numeric = owner == Math.class || owner == StrictMath.class || Instances.isBox(owner);
        if (!numeric || !target.type().parameterList().stream().allMatch(Class::isPrimitive)) {
            return null;
        }
        IrValue[] operands =
                arguments.stream().map(each -> ((Computed) each).value()).toArray(IrValue[]::new);
        if (target.name().equals("valueOf")) {
            return Instances.box(Instances.unboxed(owner), operands[0]);
        }
        IrValue result = compute(context, target, operands, lanes);
        return result == null ? null : new Computed(result);
    }

    private static @Nullable IrValue compute(Context context, Target target, IrValue[] operands, Lanes lanes) {
        Builder builder = context.builder;
        Type result = Type.of(target.type().returnType());
        return switch (target.name()) {
            case "min" -> builder.binary(Op.MIN, operands[0], operands[1]);
            case "max" -> builder.binary(Op.MAX, operands[0], operands[1]);
            case "doubleToRawLongBits", "longBitsToDouble", "floatToRawIntBits", "intBitsToFloat" ->
                builder.reinterpret(operands[0], result);
            case "multiplyExact" ->
                result == Type.LONG
                        ? multiplyExact(context, operands[0], builder.convert(operands[1], result), lanes)
                        : null;
            default -> callOwnForm(context, target, operands, lanes);
        };
    }

    private static @Nullable IrValue callOwnForm(Context context, Target target, IrValue[] operands, Lanes lanes) {
        Callee callee = Callee.ofStatic(
                target.owner(),
                target.name(),
                target.type().returnType(),
                target.type().parameterArray());
        if (!Builder.hasOwnForm(callee)) {
            return null;
        }
        Builder builder = context.builder;
        IrValue result = builder.call(callee, operands);
        boolean isCall = result.op() == Op.CALL || result.op() == Op.INTRINSIC;
        if (!COSTLY.contains(target.name()) || !isCall || result.block() == builder.root()) {
            return result;
        }
        context.costlyCalls++;
        return lanes.isWhole() ? result : callIfAnyLane(builder, callee, operands, lanes);
    }

    /** The operands go through variables, or the builder would move the call out of its block. */
    private static IrValue callIfAnyLane(Builder builder, Callee callee, IrValue[] operands, Lanes lanes) {
        boolean varying = Arrays.stream(operands).anyMatch(IrValue::isVarying);
        Variable result = builder.variable(builder.of(0.0), varying);
        builder.begin();
        IrValue[] pinned = Arrays.stream(operands)
                .map(operand -> operand.isConstant() ? operand : builder.get(builder.variable(operand, false)))
                .toArray(IrValue[]::new);
        builder.set(result, builder.call(callee, pinned));
        builder.endWhen(lanes.mask());
        return builder.get(result);
    }

    /** The JDK's bytecode looks for NaNs with a stream. This leaves them to it, with all else that it refuses. */
    private static Symbol constructStatistics(Context context, List<Symbol> arguments, Lanes lanes) throws Refusal {
        Builder builder = context.builder;
        IrValue count = ((Computed) arguments.get(1)).value();
        IrValue min = ((Computed) arguments.get(2)).value();
        IrValue max = ((Computed) arguments.get(3)).value();
        IrValue sum = ((Computed) arguments.get(4)).value();
        IrValue isEmpty = builder.equal(count, builder.of(0L));
        IrValue areNumbers = builder.and(builder.binary(Op.LESS_OR_EQUAL, min, max), builder.equal(sum, sum));
        IrValue isUsual = builder.and(builder.less(builder.of(0L), count), areNumbers);
        context.bailIf(lanes, builder.not(builder.or(isEmpty, isUsual)));
        IrValue total = builder.select(isEmpty, builder.of(0.0), sum);
        List<Map.Entry<String, IrValue>> fields = List.of(
                Map.entry("count", count),
                Map.entry("min", builder.select(isEmpty, builder.of(Double.POSITIVE_INFINITY), min)),
                Map.entry("max", builder.select(isEmpty, builder.of(Double.NEGATIVE_INFINITY), max)),
                Map.entry("sum", total),
                Map.entry("simpleSum", total));
        for (Map.Entry<String, IrValue> each : fields) {
            Field field = FieldReader.resolve(DoubleSummaryStatistics.class, each.getKey());
            Instances.set(context, arguments.getFirst(), field, new Computed(each.getValue()), lanes);
        }
        return arguments.getFirst();
    }

    /** The JDK's bytecode checks by dividing. */
    private static IrValue multiplyExact(Context context, IrValue left, IrValue right, Lanes lanes) {
        Builder builder = context.builder;
        IrValue low = builder.multiply(left, right);
        IrValue high = builder.call(
                Callee.ofStatic(Math.class, "multiplyHigh", long.class, long.class, long.class), left, right);
        context.bailIf(lanes, builder.not(builder.equal(high, builder.binary(Op.SHIFT_RIGHT, low, builder.of(63)))));
        return low;
    }
}
