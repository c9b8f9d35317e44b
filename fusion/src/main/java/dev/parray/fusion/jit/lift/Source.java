package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.ClassCode;
import java.lang.invoke.SerializedLambda;
import java.lang.ref.WeakReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How one slot of {@link Values} is filled. Equal sources give equal values. */
interface Source {
    /** Fills the slot, which stays zero or null if the owner is null. Returns false if the lifted code does not fit. */
    boolean fill(@Nullable Object owner, Values values, int slot);

    /** Whether it is there to check an assumption. */
    default boolean isGuard() {
        return false;
    }

    /** Filled by {@link Arguments} itself. */
    record Root(int slot) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            return true;
        }
    }

    record Literal(String text) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            values.references[slot] = text.intern();
            return true;
        }
    }

    /** A source that refers to a user's class. That class holds it, so it lives as long as the class can be used. */
    record Weak(WeakReference<Source> source) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            Source strong = source.get();
            return strong != null && strong.fill(owner, values, slot);
        }
    }

    /** Fails once a class has been redefined. */
    record Unchanged(WeakReference<ClassCode> code) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            ClassCode strong = code.get();
            return strong != null && strong.isCurrent();
        }
    }

    record Derived(UnaryOperator<Object> function) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            values.references[slot] = owner == null ? null : function.apply(owner);
            return true;
        }
    }

    /** What a lambda captures, from its serialised form. Numbers are boxed. */
    record Capture(int index) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            values.references[slot] = owner instanceof SerializedLambda lambda ? lambda.getCapturedArg(index) : null;
            return true;
        }
    }

    /** The number in a box, or the ordinal of an enum constant: fields that the JDK keeps from reflection. */
    record Content() implements Source {
        @Override
        @SuppressWarnings("EnumOrdinal") // Lifted code has asked for it.
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            values.words[slot] = switch (owner) {
                case Double number -> Double.doubleToRawLongBits(number);
                case Float number -> Float.floatToRawIntBits(number);
                case Number number -> number.longValue();
                case Character character -> character;
                case Boolean truth -> truth ? 1 : 0;
                case Enum<?> constant -> constant.ordinal();
                case null, default -> 0;
            };
            return true;
        }
    }

    record Test(Predicate<Object> predicate) implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            return owner != null && predicate.test(owner);
        }

        @Override
        public boolean isGuard() {
            return !equals(Guards.NOT_NULL);
        }
    }
}
