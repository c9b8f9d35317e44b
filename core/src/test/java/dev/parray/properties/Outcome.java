package dev.parray.properties;

import dev.parray.PArray;
import dev.parray.PNested;
import dev.parray.oracle.Rows;
import dev.parray.oracle.Sequence;
import java.lang.reflect.Array;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Puts the library's results and the oracle's into one form: boxed values and lists. Their {@code equals} is the
 * promised "same bits": it tells the two zeros apart and counts all NaNs as one value.
 */
final class Outcome {
    private static final String OVERFLOW = "throws ArithmeticException";
    private static final int LONGEST_TEXT = 160;

    private Outcome() {}

    static Object of(Supplier<?> computation) {
        return orFailure(() -> plain(computation.get()));
    }

    /** A sum that does not fit is the only failure that generated expressions can have. */
    static Object orFailure(Supplier<?> computation) {
        try {
            return computation.get();
        } catch (ArithmeticException overflow) {
            return OVERFLOW;
        }
    }

    static boolean isFailure(Object outcome) {
        return OVERFLOW.equals(outcome);
    }

    static Object plain(Object result) {
        return switch (result) {
            case Sequence sequence -> sequence.values();
            case Rows nested -> plain(nested.rows());
            case PNested<?> nested -> plain(rowsOf(nested));
            case PArray array -> plain(Calls.call(array, "toArray"));
            case List<?> list -> list.stream().map(Outcome::plain).toList();
            case Optional<?> optional -> optional.stream().toList();
            case OptionalInt optional -> optional.stream().boxed().toList();
            case OptionalLong optional -> optional.stream().boxed().toList();
            case OptionalDouble optional -> optional.stream().boxed().toList();
            case IntSummaryStatistics all -> statistics(all.getCount(), all.getSum(), all.getMin(), all.getMax());
            case LongSummaryStatistics all -> statistics(all.getCount(), all.getSum(), all.getMin(), all.getMax());
            case DoubleSummaryStatistics all -> statistics(all.getCount(), all.getSum(), all.getMin(), all.getMax());
            case Object array
            when array.getClass().isArray() ->
                IntStream.range(0, Array.getLength(array))
                        .mapToObj(i -> plain(Array.get(array, i)))
                        .toList();
            default -> result;
        };
    }

    /** Says where two outcomes first differ. */
    static String difference(Object expected, Object actual) {
        if (expected instanceof List<?> wanted && actual instanceof List<?> got) {
            for (int i = 0; i < Math.min(wanted.size(), got.size()); i++) {
                if (!wanted.get(i).equals(got.get(i))) {
                    return "at [" + i + "] of " + wanted.size() + ": " + difference(wanted.get(i), got.get(i));
                }
            }
            return "expected " + wanted.size() + " elements but got " + got.size();
        }
        return "expected " + brief(expected) + " but got " + brief(actual);
    }

    static String brief(Object value) {
        String text = value.toString();
        return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "...";
    }

    private static List<?> rowsOf(PNested<?> nested) {
        PNested<?> stored = nested.materialize();
        return LongStream.range(0, stored.count()).mapToObj(stored::get).toList();
    }

    private static List<Object> statistics(long count, Object sum, Object min, Object max) {
        return count == 0 ? List.of(count, sum) : List.of(count, sum, min, max);
    }
}
