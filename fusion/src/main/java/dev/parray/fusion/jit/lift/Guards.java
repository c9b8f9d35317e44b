package dev.parray.fusion.jit.lift;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** What lifted code assumes of an object. Each terminal operation checks it once, and runs scalar if it is not so. */
final class Guards {
    static final Source NOT_NULL = new Source.Test(_ -> true);

    static final Source IS_NULL = new IsNull();

    private Guards() {}

    static Source hasClass(Class<?> type) {
        return new Guard(Relation.HAS_CLASS, type);
    }

    static Source isSame(Object sample) {
        return new Guard(Relation.IS_SAME, sample);
    }

    /** Null passes either way. */
    static Source isInstance(Class<?> type, boolean expected) {
        return new Guard(expected ? Relation.IS_INSTANCE : Relation.IS_NOT_INSTANCE, type);
    }

    private enum Relation {
        HAS_CLASS,
        IS_SAME,
        IS_INSTANCE,
        IS_NOT_INSTANCE
    }

    private static final class IsNull implements Source {
        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            return owner == null;
        }

        @Override
        public boolean isGuard() {
            return true;
        }
    }

    private static final class Guard implements Source {
        private final Relation relation;
        private final WeakReference<Object> subject;

        Guard(Relation relation, Object subject) {
            this.relation = relation;
            this.subject = new WeakReference<>(subject);
        }

        @Override
        public boolean fill(@Nullable Object owner, Values values, int slot) {
            if (owner == null) {
                return relation == Relation.IS_INSTANCE || relation == Relation.IS_NOT_INSTANCE;
            }
            return switch (relation) {
                case HAS_CLASS -> subject.refersTo(owner.getClass());
                case IS_SAME -> subject.refersTo(owner);
                case IS_INSTANCE -> isInstance(owner);
                case IS_NOT_INSTANCE -> !isInstance(owner);
            };
        }

        @Override
        public boolean isGuard() {
            return true;
        }

        private boolean isInstance(Object owner) {
            return subject.get() instanceof Class<?> type && type.isInstance(owner);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Guard that && relation == that.relation && subject.refersTo(that.subject.get());
        }

        @Override
        public int hashCode() {
            return relation.hashCode();
        }
    }
}
