package dev.parray.arrow;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNumberArray;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** The four types of number that arrays hold, and how each reads the Arrow types that it can represent exactly. */
enum Element {
    INT(int.class),
    LONG(long.class),
    FLOAT(float.class),
    DOUBLE(double.class);

    private final Class<?> primitive;

    Element(Class<?> primitive) {
        this.primitive = primitive;
    }

    /** Whether every value of the type fits. An unsigned long counts as a long, and is checked as it is read. */
    boolean holds(ArrowType type) {
        if (type instanceof ArrowType.Int integer) {
            int bits = integer.getBitWidth();
            return switch (this) {
                case INT -> bits < 32 || (bits == 32 && integer.getIsSigned());
                case LONG -> true;
                case FLOAT -> bits <= 16;
                case DOUBLE -> bits <= 32;
            };
        }
        return type instanceof ArrowType.FloatingPoint && (this == DOUBLE || (this == FLOAT && bytes(type) <= 4));
    }

    /** The size of one value of a numeric type. */
    static int bytes(ArrowType type) {
        return type instanceof ArrowType.Int integer
                ? integer.getBitWidth() / Byte.SIZE
                : switch (((ArrowType.FloatingPoint) type).getPrecision()) {
                    case HALF -> 2;
                    case SINGLE -> 4;
                    case DOUBLE -> 8;
                };
    }

    /** The values in {@code data}, whose type this {@link #holds}. Widening is lazy, so nothing is copied. */
    PNumberArray<?> read(ArrowType type, MemorySegment data, String column) {
        return widen(type instanceof ArrowType.Int integer ? integers(integer, data, column) : floats(type, data));
    }

    private static PNumberArray<?> integers(ArrowType.Int type, MemorySegment data, String column) {
        boolean signed = type.getIsSigned();
        return switch (type.getBitWidth()) {
            case 8 -> signed ? PArray.ofBytes(data).map(bits -> (byte) bits) : PArray.ofBytes(data);
            case 16 -> signed ? shorts(data) : shorts(data).map(bits -> bits & 0xffff);
            case 32 -> signed ? PArray.ofInts(data) : PArray.ofInts(data).mapToLong(bits -> bits & 0xffffffffL);
            default -> signed ? PArray.ofLongs(data) : PArray.ofLongs(data).map(bits -> fitting(bits, column));
        };
    }

    private static PNumberArray<?> floats(ArrowType type, MemorySegment data) {
        return switch (bytes(type)) {
            case 2 -> shorts(data).mapToFloat(bits -> Float.float16ToFloat((short) bits));
            case 4 -> PArray.ofFloats(data);
            default -> PArray.ofDoubles(data);
        };
    }

    private static PIntArray shorts(MemorySegment data) {
        return PArray.indices((int) (data.byteSize() / Short.BYTES)).map(i -> data.getAtIndex(JAVA_SHORT_UNALIGNED, i));
    }

    private static long fitting(long unsigned, String column) {
        if (unsigned < 0) {
            throw new ArithmeticException(
                    "column '" + column + "' holds " + Long.toUnsignedString(unsigned) + ", which does not fit a long");
        }
        return unsigned;
    }

    private PNumberArray<?> widen(PNumberArray<?> values) {
        return switch (values) {
            case PIntArray ints when this == LONG -> ints.mapToLong(value -> value);
            case PIntArray ints when this == FLOAT -> ints.mapToFloat(value -> (float) value);
            case PIntArray ints when this == DOUBLE -> ints.mapToDouble(value -> value);
            case PLongArray longs when this == DOUBLE -> longs.mapToDouble(value -> (double) value);
            case PFloatArray floats when this == DOUBLE -> floats.mapToDouble(value -> value);
            default -> values;
        };
    }

    /** Throws {@link IllegalArgumentException} if an integer type cannot hold the value exactly. */
    PNumberArray<?> replicate(int length, Number value) {
        try {
            return switch (this) {
                case INT -> PArray.replicate(length, new BigDecimal(value.toString()).intValueExact());
                case LONG -> PArray.replicate(length, new BigDecimal(value.toString()).longValueExact());
                case FLOAT -> PArray.replicate(length, value.floatValue());
                case DOUBLE -> PArray.replicate(length, value.doubleValue());
            };
        } catch (ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException("cannot fill a column of " + this + " with " + value, e);
        }
    }

    /** The values as a new Java array. */
    static Object toArray(PNumberArray<?> values) {
        return switch (values) {
            case PIntArray ints -> ints.toArray();
            case PLongArray longs -> longs.toArray();
            case PFloatArray floats -> floats.toArray();
            case PDoubleArray doubles -> doubles.toArray();
        };
    }

    /** Java arrays of this type, which have {@code length} elements in all, as one stored array. */
    PNumberArray<?> join(List<Object> pieces, int length) {
        Object all = pieces.size() == 1 ? pieces.getFirst() : Array.newInstance(primitive, length);
        for (int i = 0, at = 0; pieces.size() > 1 && i < pieces.size(); i++) {
            int count = Array.getLength(pieces.get(i));
            System.arraycopy(pieces.get(i), 0, all, at, count);
            at += count;
        }
        return switch (this) {
            case INT -> PArray.of((int[]) all);
            case LONG -> PArray.of((long[]) all);
            case FLOAT -> PArray.of((float[]) all);
            case DOUBLE -> PArray.of((double[]) all);
        };
    }

    @Override
    public String toString() {
        return primitive.getName() + "s";
    }
}
