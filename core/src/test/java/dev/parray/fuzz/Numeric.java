package dev.parray.fuzz;

import java.lang.reflect.Array;
import java.util.Locale;
import java.util.Random;

/** The four element types, with their edge values. */
enum Numeric {
    INT(int.class, "Integer"),
    LONG(long.class, "Long"),
    FLOAT(float.class, "Float"),
    DOUBLE(double.class, "Double");

    private static final long[] INTEGER_EDGES = {
        0,
        1,
        -1,
        2,
        -2,
        3,
        7,
        8,
        10,
        31,
        32,
        63,
        64,
        255,
        1_000,
        -1_000,
        65_535,
        46_341,
        16_777_217,
        4_294_967_298L,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 32,
        (1L << 53) + 1,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final double[] FLOATING_EDGES = {
        0.0,
        -0.0,
        1,
        -1,
        2,
        0.5,
        -0.5,
        1.5,
        2.5,
        0.49999999999999994,
        0.1,
        3e9,
        -3e9,
        0x1p31,
        0x1p52,
        0x1p63,
        -0x1p63,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MAX_VALUE
    };

    final Class<?> primitive;
    final String box;

    Numeric(Class<?> primitive, String box) {
        this.primitive = primitive;
        this.box = box;
    }

    static Numeric any(Random random) {
        return values()[random.nextInt(values().length)];
    }

    boolean isIntegral() {
        return this == INT || this == LONG;
    }

    int bytes() {
        return this == INT || this == FLOAT ? Integer.BYTES : Long.BYTES;
    }

    /** The word for this type in the names of the API. */
    String title() {
        return name().charAt(0) + toString().substring(1);
    }

    /** An edge value, a small one or any bits, each a third of the time. */
    Number value(Random random) {
        int kind = random.nextInt(3);
        long integer = kind == 0
                ? INTEGER_EDGES[random.nextInt(INTEGER_EDGES.length)]
                : kind == 1 ? random.nextInt(-20, 40) : random.nextLong() >> random.nextInt(64);
        double floating = kind == 0
                ? FLOATING_EDGES[random.nextInt(FLOATING_EDGES.length)]
                : Math.scalb(random.nextGaussian(), kind == 1 ? 2 : random.nextInt(-70, 70));
        return switch (this) {
            case INT -> Integer.valueOf((int) integer);
            case LONG -> Long.valueOf(integer);
            case FLOAT -> Float.valueOf((float) floating);
            case DOUBLE -> Double.valueOf(floating);
        };
    }

    Object array(Random random, int length) {
        Object array = Array.newInstance(primitive, length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, value(random));
        }
        return array;
    }

    String literal(Random random) {
        Number value = value(random);
        if (Double.isFinite(value.doubleValue())) {
            return "(" + value + (this == INT ? "" : name().substring(0, 1)) + ")";
        }
        double special = value.doubleValue();
        return box + (Double.isNaN(special) ? ".NaN" : special > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
