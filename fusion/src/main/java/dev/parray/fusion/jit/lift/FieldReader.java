package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.code.PerClass;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads one field by reflection. It reads zero or null from a null owner, and from a class not yet initialised. */
final class FieldReader implements Source {
    private static final PerClass<Map<String, FieldReader>> CLASSES = new PerClass<>(_ -> new ConcurrentHashMap<>());

    final Source weak = new Source.Weak(new WeakReference<>(this));
    private final Field field;
    private final Type type;
    /** Null for an instance field. */
    private final @Nullable Initialisation initialisation;

    private FieldReader(Field field, @Nullable Initialisation initialisation) {
        this.field = field;
        this.type = Type.of(field.getType());
        this.initialisation = initialisation;
    }

    static FieldReader of(Field field) throws Refusal {
        Class<?> owner = field.getDeclaringClass();
        if (Modifier.isVolatile(field.getModifiers())) {
            throw new Refusal("reads the volatile field " + field.getName(), "copy it to a local variable first");
        }
        if (!field.trySetAccessible()) {
            throw new Refusal(
                    "reads the field " + field.getName() + " of " + owner.getName() + ", which its module hides",
                    "copy it to a local variable first, or " + adviceToOpen(owner));
        }
        Initialisation initialisation = Modifier.isStatic(field.getModifiers()) ? Initialisation.of(owner) : null;
        return CLASSES.get(owner).computeIfAbsent(field.getName(), _ -> new FieldReader(field, initialisation));
    }

    /** The field that {@code owner} declares or inherits. */
    static Field resolve(Class<?> owner, String name) throws Refusal {
        Field field = find(owner, name);
        if (field == null) {
            throw Names.changedOnDisk(owner.getName() + "." + name);
        }
        return field;
    }

    static String adviceToOpen(Class<?> type) {
        return "add \"opens " + type.getPackageName() + ";\" to the module "
                + type.getModule().getName();
    }

    @Override
    public boolean fill(@Nullable Object owner, Values values, int slot) {
        if (initialisation == null ? !field.getDeclaringClass().isInstance(owner) : !initialisation.isDone()) {
            return owner == null;
        }
        try {
            switch (type) {
                case BOOLEAN -> values.words[slot] = field.getBoolean(owner) ? 1 : 0;
                case INT -> values.words[slot] = field.getInt(owner);
                case LONG -> values.words[slot] = field.getLong(owner);
                case FLOAT -> values.words[slot] = Float.floatToRawIntBits(field.getFloat(owner));
                case DOUBLE -> values.words[slot] = Double.doubleToRawLongBits(field.getDouble(owner));
                default -> values.references[slot] = field.get(owner);
            }
            return true;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was made accessible", e);
        }
    }

    private static @Nullable Field find(Class<?> owner, String name) {
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        for (Class<?> parent : owner.getInterfaces()) {
            Field field = find(parent, name);
            if (field != null) {
                return field;
            }
        }
        return owner.getSuperclass() == null ? null : find(owner.getSuperclass(), name);
    }
}
