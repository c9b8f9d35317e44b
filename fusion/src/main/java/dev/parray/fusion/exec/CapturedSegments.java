package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.lift.SerializedForm;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches what functions capture for the segments of confined arenas, nearest objects first. It calls no user code. */
final class CapturedSegments {
    /** Keeps the search well below the cost of the shortest job that is shared. */
    private static final int MOST_OBJECTS = 64;

    /** Of an array or a list, whose elements are usually alike. */
    private static final int MOST_ELEMENTS = 4;

    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type; level.getClassLoader() != null; level = level.getSuperclass()) {
                for (Field field : declaredFields(level)) {
                    if (!Modifier.isStatic(field.getModifiers()) && mayLeadToSegment(field.getType())) {
                        fields.add(field);
                    }
                }
            }
            // The class in which a lambda is written is sure to be initialised, so reading it has no effect.
            Class<?> host = type.getNestHost();
            if (type.isHidden() && type.getName().startsWith(host.getName() + "$$")) {
                for (Field field : declaredFields(host)) {
                    if (Modifier.isStatic(field.getModifiers()) && field.getType() == MemorySegment.class) {
                        fields.add(field);
                    }
                }
            }
            return fields.toArray(new Field[0]);
        }
    };

    private final List<Object> found;

    private CapturedSegments(List<Object> roots) {
        found = new ArrayList<>(roots);
    }

    static boolean includeConfined(List<Object> roots) {
        CapturedSegments search = new CapturedSegments(roots);
        for (int next = 0; next < search.found.size(); next++) {
            Object value = search.found.get(next);
            if (Confinement.isConfined(
                    value instanceof Buffer buffer && buffer.isDirect() ? MemorySegment.ofBuffer(buffer) : value)) {
                return true;
            }
            if (search.found.size() < roots.size() + MOST_OBJECTS) {
                search.open(value);
            }
        }
        return false;
    }

    private void open(Object value) {
        if (value instanceof Node node) {
            add(node.hasFunction() || node.kind() == Kind.STORED ? node.payload() : null);
            add(node.input(0));
            add(node.input(1));
        } else if (value instanceof Object[] array) {
            addFirst(Arrays.asList(array));
        } else if (value instanceof List<?> list && isPlain(list)) {
            addFirst(list);
        } else if (value.getClass().getClassLoader() != null) {
            for (Field field : FIELDS.get(value.getClass())) {
                addField(value, field);
            }
        }
    }

    private void addFirst(List<?> elements) {
        try {
            for (int i = 0; i < Math.min(MOST_ELEMENTS, elements.size()); i++) {
                add(elements.get(i));
            }
        } catch (IndexOutOfBoundsException shrunk) {
            // A captured object may lead to a list that another thread is changing.
        }
    }

    private void addField(Object owner, Field field) {
        try {
            if (field.trySetAccessible()) {
                add(field.get(owner));
            } else if (field.getType() == MemorySegment.class) {
                // Even a closed module shows a lambda's captures, if slowly.
                SerializedLambda form = SerializedForm.of(owner);
                for (int i = 0; form != null && i < form.getCapturedArgCount(); i++) {
                    add(form.getCapturedArg(i));
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was made accessible", e);
        }
    }

    private void add(@Nullable Object value) {
        if (value != null) {
            found.add(value);
        }
    }

    /** Other lists may take a lock, or wrap one of the user's. */
    private static boolean isPlain(List<?> list) {
        String name = list.getClass().getName();
        return list.getClass() == ArrayList.class
                || name.equals("java.util.Arrays$ArrayList")
                || name.startsWith("java.util.ImmutableCollections$List");
    }

    private static Field[] declaredFields(Class<?> type) {
        try {
            return type.getDeclaredFields();
        } catch (LinkageError optionalDependencyIsAbsent) {
            return new Field[0];
        }
    }

    private static boolean mayLeadToSegment(Class<?> type) {
        return type.isArray() ? mayLeadToSegment(type.componentType()) : !type.isPrimitive() && type != String.class;
    }
}
