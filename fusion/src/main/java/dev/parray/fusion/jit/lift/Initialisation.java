package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.PerClass;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a class is initialised, without initialising it: the JDK makes a lazy kind of handle for the static
 * fields of a class that is not. Its slot holds 1 or 0.
 */
final class Initialisation implements Source {
    private static final PerClass<Initialisation> CLASSES = new PerClass<>(Initialisation::new);

    final Source weak = new Source.Weak(new WeakReference<>(this));
    private final Class<?> type;
    private final @Nullable Field probe;
    private volatile boolean done;

    private Initialisation(Class<?> type) {
        this.type = type;
        this.done = ClassCode.isJdk(type);
        this.probe = done ? null : readableStaticField(type);
    }

    /** That of the nearest class, from {@code type} up, that has anything to initialise. */
    static Initialisation of(Class<?> type) throws Refusal {
        Initialisation own = CLASSES.get(type);
        if (own.done) {
            return own;
        }
        if (ClassCode.of(type).method("<clinit>", "()V") == null) {
            return of(type.isInterface() ? Object.class : type.getSuperclass());
        }
        if (own.probe == null) {
            throw new Refusal(
                    "uses " + type.getName() + ", whose static initialiser may not have run",
                    isOpen(type) ? "give the class a static field" : FieldReader.adviceToOpen(type));
        }
        return own;
    }

    boolean isDone() {
        if (!done && probe != null && !isLazy(probe)) {
            done = true;
        }
        return done;
    }

    @Override
    public boolean fill(@Nullable Object owner, Values values, int slot) {
        boolean ready = isDone();
        values.words[slot] = ready ? 1 : 0;
        values.allInitialised &= ready;
        return true;
    }

    private boolean isLazy(Field field) {
        try {
            Initialisation.class.getModule().addReads(type.getModule());
            MethodHandles.Lookup own = MethodHandles.lookup();
            MethodHandles.Lookup lookup = isOpen(type) ? MethodHandles.privateLookupIn(type, own) : own;
            return lookup.unreflectVarHandle(field).getClass().getSimpleName().equals("LazyInitializingVarHandle");
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was made accessible", e);
        }
    }

    private static boolean isOpen(Class<?> type) {
        return type.getModule().isOpen(type.getPackageName(), Initialisation.class.getModule());
    }

    private static @Nullable Field readableStaticField(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (Modifier.isStatic(modifiers)
                    && (isOpen(type) || Modifier.isPublic(modifiers))
                    && field.trySetAccessible()) {
                return field;
            }
        }
        return null;
    }
}
