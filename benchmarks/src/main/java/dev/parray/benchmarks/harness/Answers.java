package dev.parray.benchmarks.harness;

import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.lang.reflect.Array;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the peers' answers. Arrays and lists match element by element, whatever their types; integers must be
 * equal and floating-point numbers close; anything else is compared with {@code equals}.
 */
public final class Answers {
    private Answers() {}

    /** Stands for an array: the sum of {@code (1 + i % 7) * element[i]}, which shows order as well as content. */
    record Checksum(double value) {}

    /** An answer as one word: a number as it is, and an array as {@code #} and its {@link Checksum}. */
    public static String text(Object answer) {
        return answer instanceof Number ? answer.toString() : "#" + checksum(answer);
    }

    static Object parse(String text) {
        if (text.startsWith("#")) {
            return new Checksum(Double.parseDouble(text.substring(1)));
        }
        return text.matches("-?\\d+") ? (Object) Long.valueOf(text) : (Object) Double.valueOf(text);
    }

    private static double checksum(Object answer) {
        Object array = answer instanceof PLongArray stored ? stored.toArray() : answer;
        IntToDoubleFunction element = switch (array) {
            case int[] values -> i -> values[i];
            case long[] values -> i -> (double) values[i];
            case float[] values -> i -> values[i];
            default -> i -> ((double[]) array)[i];
        };
        return IntStream.range(0, Array.getLength(array))
                .mapToDouble(i -> (1 + i % 7) * element.applyAsDouble(i))
                .sum();
    }

    /** Says where and how the two differ, if they do. */
    static Optional<String> difference(@Nullable Object expected, @Nullable Object actual, double tolerance) {
        if (expected != null && actual instanceof Checksum checksum) {
            double sum = expected instanceof Checksum other ? other.value() : checksum(expected);
            return difference(sum, checksum.value(), tolerance);
        }
        Object left = plain(expected);
        Object right = plain(actual);
        if (left instanceof List<?> lefts && right instanceof List<?> rights) {
            if (lefts.size() != rights.size()) {
                return Optional.of(lefts.size() + " elements against " + rights.size());
            }
            return IntStream.range(0, lefts.size())
                    .mapToObj(i ->
                            difference(lefts.get(i), rights.get(i), tolerance).map(how -> "[" + i + "] " + how))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        boolean same =
                (left instanceof Number x && right instanceof Number y) ? close(x, y, tolerance) : left.equals(right);
        return same ? Optional.empty() : Optional.of(left + " against " + right);
    }

    private static boolean close(Number x, Number y, double tolerance) {
        if (!isFloating(x) && !isFloating(y)) {
            return x.longValue() == y.longValue();
        }
        double scale = Math.min(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()));
        return Double.compare(x.doubleValue(), y.doubleValue()) == 0
                || Math.abs(x.doubleValue() - y.doubleValue()) <= tolerance * Math.clamp(scale, 1, Double.MAX_VALUE);
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    private static Object plain(@Nullable Object answer) {
        return switch (answer) {
            case null -> "null";
            case PIntArray array -> plain(array.toArray());
            case PLongArray array -> plain(array.toArray());
            case PFloatArray array -> plain(array.toArray());
            case PDoubleArray array -> plain(array.toArray());
            case PNested<?> rows -> rows.toList();
            case DoubleSummaryStatistics all -> List.of(all.getCount(), all.getSum(), all.getMin(), all.getMax());
            case Object array
            when array.getClass().isArray() ->
                IntStream.range(0, Array.getLength(array))
                        .mapToObj(i -> Array.get(array, i))
                        .toList();
            default -> answer;
        };
    }
}
