package dev.parray.fusion.ir;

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

    /** The type in which lanes are loaded and stored: masks are widened to ints. */
    Type inMemory() {
        return this == BOOLEAN ? INT : this;
    }

    /** The integer type of the same width. */
    public Type integral() {
        return bits == 64 ? LONG : INT;
    }
}
