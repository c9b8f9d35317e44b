package dev.parray.oracle;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** What an array holds. */
public enum Kind {
    INT(int.class, "Int"),
    LONG(long.class, "Long"),
    FLOAT(float.class, "Float"),
    DOUBLE(double.class, "Double"),
    OBJECT(Object.class, "Obj");

    public static final List<Kind> PRIMITIVES = List.of(INT, LONG, FLOAT, DOUBLE);

    private final Class<?> type;
    private final String word;

    Kind(Class<?> type, String word) {
        this.type = type;
        this.word = word;
    }

    public static Kind of(Class<?> type) {
        return Arrays.stream(values())
                .filter(kind -> kind.type == type)
                .findFirst()
                .orElse(OBJECT);
    }

    /** The X of {@code mapToX}. */
    public String word() {
        return word;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Java's cast to this type. */
    public Object cast(Number value) {
        return switch (this) {
            case INT -> value.intValue();
            case LONG -> value.longValue();
            case FLOAT -> value.floatValue();
            case DOUBLE -> value.doubleValue();
            case OBJECT -> value.toString();
        };
    }

    public Object toJavaArray(List<?> values) {
        Object array = Array.newInstance(type, values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }
}
