package dev.parray.fusion.jit.ir;

/** The type of an array element or of an IR value. {@link #BOOLEAN} is a mask where it varies by lane. */
public enum Type {
    BOOLEAN(boolean.class, 0),
    INT(int.class, 32),
    LONG(long.class, 64),
    FLOAT(float.class, 32),
    DOUBLE(double.class, 64),
    OBJECT(Object.class, 0),
    VOID(void.class, 0);

    private final Class<?> javaClass;
    private final int bits;

    Type(Class<?> javaClass, int bits) {
        this.javaClass = javaClass;
        this.bits = bits;
    }

    /** The type that holds a Java value: bytes, shorts and chars are ints. */
    public static Type of(Class<?> javaClass) {
        for (Type type : values()) {
            if (type.javaClass == javaClass) {
                return type;
            }
        }
        return javaClass.isPrimitive() ? INT : OBJECT;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    /** The width of a number, or 0 for the other types. */
    public int bits() {
        return bits;
    }

    public boolean isIntegral() {
        return this == INT || this == LONG;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** The {@linkplain IrValue#bits() bits} of a number after Java's cast to this type. */
    public long bitsOf(double number) {
        return switch (this) {
            case FLOAT -> Float.floatToRawIntBits((float) number);
            case DOUBLE -> Double.doubleToRawLongBits(number);
            case INT -> (int) number;
            default -> (long) number;
        };
    }

    /** The number of this type that has the given bits. */
    public double toDouble(long bits) {
        return this == FLOAT ? Float.intBitsToFloat((int) bits) : this == DOUBLE ? Double.longBitsToDouble(bits) : bits;
    }

    /** The type in which lanes are loaded and stored: masks are widened to ints. */
    Type inMemory() {
        return this == BOOLEAN ? INT : this;
    }

    /** The integer type of the same width. */
    public Type integral() {
        return bits == 64 ? LONG : INT;
    }
}
