package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.gang.work.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The method of a functional interface through which a user's function is called. Keep each in a constant. */
public final class Signature {
    private final Callee method;
    private final Type result;
    private final Signature inOrder;
    private @Nullable MethodHandle handle;

    /** Describes the abstract method of a public interface, by its erased types. */
    public Signature(Class<?> type, String name, Class<?> result, Class<?>... parameters) {
        this.method = Callee.ofInstance(type, name, result, parameters);
        this.result = Type.of(result);
        this.inOrder = new Signature(method, this.result);
    }

    private Signature(Callee method, Type result) {
        this.method = method;
        this.result = result;
        this.inOrder = this;
    }

    /** Calls a binary operator on numbers, which are given and returned as their bits. */
    public long combine(Object operator, long left, long right) {
        return switch (result) {
            case INT -> ((IntBinaryOperator) operator).applyAsInt((int) left, (int) right);
            case LONG -> ((LongBinaryOperator) operator).applyAsLong(left, right);
            case DOUBLE ->
                result.bitsOf(
                        ((DoubleBinaryOperator) operator).applyAsDouble(result.toDouble(left), result.toDouble(right)));
            default ->
                result.bitsOf(combineFloats(operator, (float) result.toDouble(left), (float) result.toDouble(right)));
        };
    }

    /** The JDK has no interface for an operator on floats. */
    public float combineFloats(Object operator, float left, float right) {
        try {
            MethodHandle known = handle;
            if (known == null) {
                known = MethodHandles.publicLookup().findVirtual(method.owner(), method.name(), method.type());
                known = known.asType(known.type().changeParameterType(0, Object.class));
                handle = known;
            }
            return (float) known.invokeExact(operator, left, right);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    /** The same method, of an operator that is not associative, and so must run as in a plain loop. */
    public Signature inOrder() {
        return inOrder;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isInOrder() {
        return inOrder == this;
    }

    public Callee method() {
        return method;
    }

    public Type result() {
        return result;
    }
}
