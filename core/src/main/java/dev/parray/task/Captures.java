package dev.parray.task;

import dev.parray.fusion.jit.lift.SerializedForm;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the values of one flow that a statement's lambda captures. */
final class Captures {
    private static final Value<?>[] NONE = {};

    /** The fields that could hold a value; empty where the module is closed. JDK types only, so no loader is pinned. */
    private static final ClassValue<Optional<Field[]>> FIELDS = new ClassValue<>() {
        @Override
        protected Optional<Field[]> computeValue(Class<?> type) {
            Field[] fields = Arrays.stream(type.getDeclaredFields())
                    .filter(field -> Modifier.isFinal(field.getModifiers()) && !Modifier.isStatic(field.getModifiers()))
                    .filter(field -> field.getType().isAssignableFrom(Value.class))
                    .toArray(Field[]::new);
            return Arrays.stream(fields).allMatch(Field::trySetAccessible) ? Optional.of(fields) : Optional.empty();
        }
    };

    private Captures() {}

    /** Returns the captured values of {@code flow}, each once, in the order of their statements. */
    static Value<?>[] of(Object lambda, Dataflow flow) {
        Field[] fields = FIELDS.get(lambda.getClass()).orElse(null);
        Value<?>[] found = NONE;
        if (fields != null) {
            for (Field field : fields) {
                found = insert(found, read(field, lambda), flow);
            }
            return found;
        }
        SerializedLambda form = SerializedForm.of(lambda);
        for (int index = 0; form != null && index < form.getCapturedArgCount(); index++) {
            found = insert(found, form.getCapturedArg(index), flow);
        }
        return found;
    }

    private static @Nullable Object read(Field field, Object lambda) {
        try {
            return field.get(lambda);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(field + " was made accessible", impossible);
        }
    }

    /** A lambda captures a few values, and 255 at most, so insertion beats sorting. */
    private static Value<?>[] insert(Value<?>[] sorted, @Nullable Object captured, Dataflow flow) {
        if (!(captured instanceof Value<?> value) || !value.flow.equals(flow)) {
            return sorted;
        }
        int at = 0;
        while (at < sorted.length && sorted[at].position < value.position) {
            at++;
        }
        if (at < sorted.length && sorted[at].position == value.position) {
            return sorted;
        }
        Value<?>[] longer = new Value<?>[sorted.length + 1];
        for (int index = 0; index < sorted.length; index++) {
            longer[index < at ? index : index + 1] = sorted[index];
        }
        longer[at] = value;
        return longer;
    }
}
