package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.SerializedForm;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the tree needs to know of a user's function: its shape, and the arrays that it captures. The shape covers the
 * functions and arrays that it captures too, so a helper such as {@code x -> f.applyAsDouble(x * h)} gets a plan for
 * each {@code f}.
 */
public final class Functions {
    private static final int MAX_DEPTH = 3;

    private static final Shape UNKNOWN = new Shape(Kind.FUNCTION, Type.VOID, null, null, null, null);
    private static final ClassValue<FunctionClass> CLASSES = new ClassValue<>() {
        @Override
        protected FunctionClass computeValue(Class<?> type) {
            return new FunctionClass(type);
        }
    };

    /** For each class, the field in which its instances keep a node, if they are arrays of the public API. */
    private static final ClassValue<Optional<Field>> NODE_FIELDS = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            Class<?> top = type;
            while (top.getSuperclass() != null && top.getSuperclass() != Object.class) {
                top = top.getSuperclass();
            }
            // The supertype of all arrays is sealed, which spares most classes a look at their fields.
            for (Field field : top.isSealed() ? top.getDeclaredFields() : new Field[0]) {
                if (field.getType() == Node.class && field.trySetAccessible()) {
                    return Optional.of(field);
                }
            }
            return Optional.empty();
        }
    };

    private Functions() {}

    static Shape shapeOf(Object function) {
        FunctionClass type = CLASSES.get(function.getClass());
        return type.parts.length == 0 ? type.shape : type.shapeOf(function, MAX_DEPTH);
    }

    /** Adds the nodes of the arrays that {@code function} captures, itself or through the functions that it captures. */
    public static void addCapturedArrays(Object function, List<Node> arrays) {
        CLASSES.get(function.getClass()).addArrays(function, arrays, MAX_DEPTH);
    }

    private static @Nullable Node nodeOf(@Nullable Object value) {
        Field field = value == null ? null : nodeField(value.getClass());
        return (field == null ? value : read(field, value)) instanceof Node node ? node : null;
    }

    private static @Nullable Field nodeField(Class<?> type) {
        return type.getClassLoader() == null ? null : NODE_FIELDS.get(type).orElse(null);
    }

    private static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was made accessible", e);
        }
    }

    /** The JDK's own classes are left alone, since a value kept on one would pin this library's loader. */
    private static boolean isFunction(@Nullable Object value) {
        return value != null
                && value.getClass().getClassLoader() != null
                && value.getClass().isHidden();
    }

    private static final class FunctionClass {

        private final Shape shape = new Shape(Kind.FUNCTION, Type.VOID, new Object(), null, null, null);
        /** The fields that may hold an array or a function. */
        private final Field[] parts;
        /** Where a lambda keeps each part among its captures, if its module is closed to reflection. */
        private final int @Nullable [] closedCaptures;

        FunctionClass(Class<?> type) {
            Field[] fields = type.getDeclaredFields();
            List<Field> found = new ArrayList<>();
            int[] positions = new int[fields.length];
            boolean open = true;
            for (int i = 0; i < fields.length; i++) {
                if (!Modifier.isStatic(fields[i].getModifiers()) && mayHoldPart(fields[i].getType())) {
                    open &= fields[i].trySetAccessible();
                    positions[found.size()] = i;
                    found.add(fields[i]);
                }
            }
            this.parts = open || type.isHidden() ? found.toArray(new Field[0]) : new Field[0];
            this.closedCaptures = open ? null : positions;
        }

        private static boolean mayHoldPart(Class<?> type) {
            return type == Object.class
                    || type == Node.class
                    || nodeField(type) != null
                    || (type.isInterface() && !Iterable.class.isAssignableFrom(type));
        }

        Shape shapeOf(Object function, int depth) {
            Shape result = shape;
            for (int i = 0; i < parts.length && depth > 0; i++) {
                Object value = part(function, i);
                Node node = nodeOf(value);
                Shape captured = node != null
                        ? node.shape()
                        : value != null && isFunction(value)
                                ? CLASSES.get(value.getClass()).shapeOf(value, depth - 1)
                                : UNKNOWN;
                result = Shape.of(Kind.FUNCTION, Type.VOID, null, result, captured, null);
            }
            return result;
        }

        void addArrays(Object function, List<Node> arrays, int depth) {
            for (int i = 0; i < parts.length && depth > 0; i++) {
                Object value = part(function, i);
                Node node = nodeOf(value);
                if (node != null) {
                    arrays.add(node);
                } else if (value != null && isFunction(value)) {
                    CLASSES.get(value.getClass()).addArrays(value, arrays, depth - 1);
                }
            }
        }

        private @Nullable Object part(Object function, int index) {
            if (closedCaptures != null) {
                var serialized = SerializedForm.of(function);
                return serialized == null ? null : serialized.getCapturedArg(closedCaptures[index]);
            }
            return read(parts[index], function);
        }
    }
}
