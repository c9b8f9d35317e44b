package dev.parray.fusion.jit.ir;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** How elements lie in memory: in a Java array, indexed by an int, or in a memory segment, indexed by a long. */
public enum Storage {
    INTS(Type.INT, int.class, 4, false),
    LONGS(Type.LONG, long.class, 8, false),
    FLOATS(Type.FLOAT, float.class, 4, false),
    DOUBLES(Type.DOUBLE, double.class, 8, false),
    OBJECTS(Type.OBJECT, Object.class, 4, false),
    BYTES(Type.INT, byte.class, 1, false),
    UNSIGNED_BYTES(Type.INT, byte.class, 1, false),
    SHORTS(Type.INT, short.class, 2, false),
    CHARS(Type.INT, char.class, 2, false),
    BOOLEANS(Type.BOOLEAN, boolean.class, 1, false),
    INT_SEGMENT(Type.INT, int.class, 4, true),
    LONG_SEGMENT(Type.LONG, long.class, 8, true),
    FLOAT_SEGMENT(Type.FLOAT, float.class, 4, true),
    DOUBLE_SEGMENT(Type.DOUBLE, double.class, 8, true),
    UNSIGNED_BYTE_SEGMENT(Type.INT, byte.class, 1, true);

    /** The longest Java array that every JVM can allocate. */
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final Type type;
    private final Class<?> component;
    private final int bytes;
    private final boolean segment;

    Storage(Type type, Class<?> component, int bytes, boolean segment) {
        this.type = type;
        this.component = component;
        this.bytes = bytes;
        this.segment = segment;
    }

    /** The plain Java array of {@code type}. */
    public static Storage arrayOf(Type type) {
        return switch (type) {
            case INT -> INTS;
            case LONG -> LONGS;
            case FLOAT -> FLOATS;
            case DOUBLE -> DOUBLES;
            case BOOLEAN -> BOOLEANS;
            case OBJECT, VOID -> OBJECTS;
        };
    }

    /** Throws unless a Java array can be this long. */
    public static void requireArrayLength(long length) {
        if (length > MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    "cannot store " + length + " elements: a Java array holds at most " + MAX_ARRAY_LENGTH);
        }
    }

    /** The storage of a Java array class, or null if the class is not an array. */
    public static @Nullable Storage ofArrayClass(Class<?> arrayClass) {
        Class<?> component = arrayClass.getComponentType();
        if (component == null) {
            return null;
        }
        for (Storage storage : values()) {
            if (storage.component == component) {
                return storage;
            }
        }
        return OBJECTS;
    }

    /** The type of an element once it is loaded. */
    public Type type() {
        return type;
    }

    /** The Java type of an element as it is stored. */
    public Class<?> component() {
        return component;
    }

    /** The size of one element. */
    public int bytes() {
        return bytes;
    }

    public boolean isSegment() {
        return segment;
    }

    /** Whether an element is a byte that is read as 0 to 255. */
    public boolean isUnsignedByte() {
        return this == UNSIGNED_BYTES || this == UNSIGNED_BYTE_SEGMENT;
    }

    /** The class of the array or segment. */
    public Class<?> container() {
        return segment ? MemorySegment.class : component.arrayType();
    }

    public Type indexType() {
        return segment ? Type.LONG : Type.INT;
    }

    /** A new Java array of this storage's component type. */
    public Object newArray(int length) {
        return switch (this) {
            case INTS -> new int[length];
            case LONGS -> new long[length];
            case FLOATS -> new float[length];
            case DOUBLES -> new double[length];
            default -> Array.newInstance(component, length);
        };
    }
}
