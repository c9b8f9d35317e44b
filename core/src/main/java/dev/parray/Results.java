package dev.parray;

import dev.parray.fusion.expr.Total;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Turns the untyped {@link Total} of a reduction into what the user gets. */
final class Results {
    private Results() {}

    static OptionalInt optionalInt(Total total) {
        return total.isEmpty() ? OptionalInt.empty() : OptionalInt.of(total.asInt());
    }

    static OptionalLong optionalLong(Total total) {
        return total.isEmpty() ? OptionalLong.empty() : OptionalLong.of(total.bits());
    }

    static OptionalDouble optionalFloat(Total total) {
        return total.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(total.asFloat());
    }

    static OptionalDouble optionalDouble(Total total) {
        return total.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(total.asDouble());
    }

    static <T> Optional<T> optional(Total total) {
        return total.isEmpty() ? Optional.empty() : present(Results.<T>object(total));
    }

    static <T> Optional<T> present(@Nullable T element) {
        return Optional.of(Objects.requireNonNull(element, "the element found is null, which an Optional cannot hold"));
    }

    // A node's objects have the type that its array declares, and are null only if the user's were.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    static <T> T object(Total total) {
        return (T) total.reference();
    }

    static OptionalLong position(Total total) {
        return total.isEmpty() ? OptionalLong.empty() : OptionalLong.of(total.extra());
    }

    static OptionalDouble average(Total sum, boolean integral) {
        if (sum.isEmpty()) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(integral ? sum.integerAverage() : sum.floatingAverage());
    }
}
