package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the lifter knows of a Java value. Symbols refer to user objects, so they must not outlive lifting. */
public sealed interface Symbol {
    /** A number, or a uniform object that the kernel computes. Inside lifted code a boolean is an int. */
    record Computed(IrValue value) implements Symbol {}

    /** A value that only the {@link Intrinsics} understand. It is never null. */
    record Foreign(Object value) implements Symbol {}

    /** A lambda or method reference of the interface {@code type}, taken apart. */
    record Closure(Class<?> type, Target target, MethodType instantiated, List<Symbol> captures) implements Symbol {}

    /** An object reached from a root by a path of fields or captures, which every terminal operation reads anew. */
    final class Known implements Symbol {
        final @Nullable Known owner;
        final Source source;
        final Class<?> declaredType;
        /** Whether every read gives the sample. */
        final boolean isConstant;

        private final @Nullable Object sample;

        Known(@Nullable Known owner, Source source, Class<?> type, @Nullable Object sample, boolean isConstant) {
            this.owner = owner;
            this.source = source;
            this.declaredType = type;
            this.sample = sample;
            this.isConstant = isConstant;
        }

        /** The value at the time of lifting. */
        public @Nullable Object sample() {
            return sample;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Known that && source.equals(that.source) && Objects.equals(owner, that.owner);
        }

        @Override
        public int hashCode() {
            return Objects.hash(owner, source);
        }
    }

    /** An object that lifted code creates. It is never allocated: only its fields exist. */
    final class Instance implements Symbol {
        final Map<String, Symbol> fields;
        /** The lanes that created it, or null once it stands for several objects and so may not be written. */
        @Nullable
        Lanes creators;

        private final Class<?> type;

        Instance(Class<?> type, Map<String, Symbol> fields, @Nullable Lanes creators) {
            this.type = type;
            this.fields = fields;
            this.creators = creators;
        }

        public Class<?> type() {
            return type;
        }

        public Symbol field(String name) {
            return Objects.requireNonNull(fields.get(name), name);
        }

        boolean isLike(Instance other) {
            return type == other.type && fields.size() == other.fields.size();
        }
    }
}
