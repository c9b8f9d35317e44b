package dev.parray.fusion.jit.simd;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Writes calls of the Vector API for one lane count. Species and operators are static finals, as the JIT needs. */
final class Species {
    private final CodeBuilder code;
    private final int lanes;

    Species(CodeBuilder code, int lanes) {
        this.code = code;
        this.lanes = lanes;
    }

    static Class<?> vectorOf(Class<?> element) {
        return switch (element.getName()) {
            case "byte" -> ByteVector.class;
            case "short" -> ShortVector.class;
            case "int" -> IntVector.class;
            case "long" -> LongVector.class;
            case "float" -> FloatVector.class;
            case "double" -> DoubleVector.class;
            default -> throw new IllegalArgumentException("No vector holds " + element);
        };
    }

    int lanes() {
        return lanes;
    }

    void push(Class<?> element) {
        int bits = lanes * VectorSpecies.elementSize(element);
        code.getstatic(describe(vectorOf(element)), "SPECIES_" + bits, describe(VectorSpecies.class));
    }

    /** Pushes the constant of {@link VectorOperators} with this name. */
    void pushOperator(String name) {
        try {
            code.getstatic(
                    describe(VectorOperators.class),
                    name,
                    describe(VectorOperators.class.getField(name).getType()));
        } catch (NoSuchFieldException e) {
            throw new IllegalArgumentException("No vector operator " + name, e);
        }
    }

    /** Casts each lane of the vector on the stack, as Java does. */
    void convert(Class<?> from, Class<?> to) {
        pushOperator(initial(from) + "2" + initial(to));
        push(to);
        code.iconst_0();
        call(
                Vector.class,
                "convertShape",
                Vector.class,
                VectorOperators.Conversion.class,
                VectorSpecies.class,
                int.class);
        cast(vectorOf(to));
    }

    /**
     * Tells the JIT the exact class of the vector on the stack. It does not know that of a fresh vector, or of one that
     * comes by several paths, early enough to inline the methods that look up a vector's species.
     */
    void pinVector(Class<?> element) {
        pin(element, "vectorType", vectorOf(element));
    }

    void pinMask(Class<?> element) {
        pin(element, "maskType", VectorMask.class);
    }

    private void pin(Class<?> element, String exactClass, Class<?> declared) {
        push(element);
        call(VectorSpecies.class, exactClass, Class.class);
        code.swap();
        call(Class.class, "cast", Object.class, Object.class);
        cast(declared);
    }

    void call(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        requireMethod(owner, name, parameters);
        if (owner.isInterface()) {
            code.invokeinterface(describe(owner), name, describe(result, parameters));
        } else {
            code.invokevirtual(describe(owner), name, describe(result, parameters));
        }
    }

    void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        requireMethod(owner, name, parameters);
        code.invokestatic(describe(owner), name, describe(result, parameters));
    }

    void cast(Class<?> type) {
        code.checkcast(describe(type));
    }

    static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    /** The Vector API is incubating. The JVM would miss a method only when some element first takes its branch. */
    private static void requireMethod(Class<?> owner, String name, Class<?>[] parameters) {
        try {
            var _ = owner.getMethod(name, parameters);
        } catch (NoSuchMethodException missing) {
            throw new LinkageError("this JDK has no " + missing.getMessage(), missing);
        }
    }

    private static MethodTypeDesc describe(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }

    private static char initial(Class<?> element) {
        return Character.toUpperCase(element.getName().charAt(0));
    }
}
