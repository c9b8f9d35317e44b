package dev.parray.properties;

import static dev.parray.fusion.expr.Reductions.BLOCK;
import static dev.parray.properties.Shapes.ROW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parray.properties.Shapes.Term;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/**
 * What the library learns from one call of a pipeline must not be trusted on the next, whose lambdas may capture
 * something else. Each try takes a fresh copy of one of the {@link Shapes}, and calls it with every kind of capture: a
 * given one first, and the others in a seeded order. A plain loop says what each call must give.
 */
@PropertyDefaults(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
class CaptureProperties {
    /** Around the length from which {@code into} looks for a proof that it may write directly, and past a block. */
    private static final List<Integer> LENGTHS = List.of(100, 1_040, 1_500, 4_140);

    /** A long filter may be run twice, to count and then to copy. */
    private static final List<Integer> FILTER_LENGTHS = List.of(100, 8 * BLOCK + 5);

    /** A nest writes one element for each row. */
    private static final List<Integer> NEST_LENGTHS = List.of(100, 1_030 * ROW);

    enum Capture {
        NULL,
        PURE,
        OTHER_PURE,
        COUNTING,
        THROWING,
        READING_THE_DESTINATION
    }

    /** Where the lambda finds the capture. */
    enum Holder {
        NONE,
        RECORD,
        MUTABLE_FIELD
    }

    /** The array that the lambda captures beside it. */
    enum Table {
        FITTING,
        LONGER,
        TOO_SHORT,
        THE_DESTINATION
    }

    @Property
    void into(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check("into", first, holder, LENGTHS, (elements, _) -> elements);
    }

    @Property
    void zipWithReverse(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check("zipWithReverse", first, holder, LENGTHS, (elements, _) -> withMirrorImage(elements));
    }

    @Property
    void filter(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check(
                "filter",
                first,
                holder,
                FILTER_LENGTHS,
                (elements, _) -> IntStream.range(0, elements.length)
                        .filter(i -> (elements[i] & 7) != 0)
                        .toArray());
    }

    @Property
    void gather(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check(
                "gather",
                first,
                holder,
                LENGTHS,
                (elements, _) -> IntStream.range(0, 2 * elements.length)
                        .map(i -> elements[elements.length - 1 - i / 2])
                        .toArray());
    }

    @Property
    void nest(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check("nest", first, holder, NEST_LENGTHS, (elements, destination) -> {
            for (int row = 0; row < elements.length / ROW; row++) {
                destination[row] = row(elements, row).sum();
            }
            return destination;
        });
    }

    @Property
    void rowsReadTwice(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check(
                "rowsReadTwice",
                first,
                holder,
                LENGTHS,
                (elements, _) -> IntStream.range(0, elements.length / ROW)
                        .map(row -> row(elements, row).sum()
                                - row(elements, row).max().orElseThrow())
                        .toArray());
    }

    @Property
    void capturedLazyArray(@ForAll Capture first, @ForAll Holder holder) throws NoSuchMethodException {
        check("capturedLazyArray", first, holder, LENGTHS, (elements, _) -> withMirrorImage(elements));
    }

    private static int[] withMirrorImage(int[] elements) {
        return IntStream.range(0, elements.length)
                .map(i -> 3 * elements[i] - elements[elements.length - 1 - i])
                .toArray();
    }

    private static IntStream row(int[] elements, int row) {
        return Arrays.stream(elements, row * ROW, (row + 1) * ROW);
    }

    /** {@code model} makes the result from the elements and from the destination as it was. */
    private static void check(
            String shape, Capture first, Holder holder, List<Integer> lengths, BinaryOperator<int[]> model)
            throws NoSuchMethodException {
        Method pipeline = Shapes.freshCopy().getMethod(shape, int.class, int[].class, Term.class, int[].class);
        Dice dice = new Dice((shape + first + holder).hashCode());
        List<Capture> captures = new ArrayList<>(List.of(first));
        captures.addAll(shuffled(Capture.values(), dice));
        Mutable mutable = new Mutable();
        List<Call> history = new ArrayList<>();
        for (Capture capture : captures) {
            Call call = draw(capture, holder, lengths, history.isEmpty(), dice);
            history.add(call);
            for (Configuration configuration : shuffled(Configuration.values(), dice)) {
                checkCall(
                        pipeline,
                        model,
                        call,
                        mutable,
                        configuration,
                        "%s in %s, the last of %s".formatted(shape, configuration, history));
            }
        }
    }

    /** The first call is long and has a table that fits, so that there is something to learn from it. */
    private static Call draw(Capture capture, Holder usual, List<Integer> lengths, boolean isFirst, Dice dice) {
        int length = isFirst || !dice.oneIn(6) ? dice.pick(lengths.subList(1, lengths.size())) : lengths.getFirst();
        Table table = isFirst || dice.oneIn(3) ? Table.FITTING : dice.pick(List.of(Table.values()));
        // With two causes of failure, which is met first would depend on the plan.
        boolean failsTwice = table == Table.TOO_SHORT && capture == Capture.THROWING;
        Holder holder = isFirst || !dice.oneIn(8) ? usual : dice.pick(List.of(Holder.values()));
        return new Call(capture, holder, failsTwice ? Table.FITTING : table, length, dice.below(length));
    }

    private static void checkCall(
            Method pipeline,
            BinaryOperator<int[]> model,
            Call call,
            Mutable mutable,
            Configuration configuration,
            String description) {
        RuntimeException planted = new IllegalStateException("planted");
        Arguments plain = new Arguments(call, planted, new Mutable());
        int[] elements = new int[call.length()];
        Throwable expected = catchThrowable(() -> {
            for (int i = 0; i < elements.length; i++) {
                elements[i] = plain.table[i] + (plain.term == null ? 0 : plain.term.at(i));
            }
        });

        Arguments real = new Arguments(call, planted, mutable);
        int[][] result = new int[1][];
        Throwable thrown = catchThrowable(() -> result[0] = (int[]) configuration.call(
                () -> Calls.invoke(pipeline, null, call.length(), real.table, real.term, real.destination)));

        assertThat(real.mostCalls())
                .as("most calls for one element: %s", description)
                .isLessThan(2);
        if (expected instanceof ArrayIndexOutOfBoundsException) {
            assertThat(thrown).as(description).isExactlyInstanceOf(ArrayIndexOutOfBoundsException.class);
        } else {
            assertThat(thrown).as(description).isSameAs(expected);
        }
        if (expected == null) {
            assertThat(Arrays.mismatch(model.apply(elements, plain.destination), result[0]))
                    .as("first wrong index: %s", description)
                    .isEqualTo(-1);
        }
    }

    private static <T> List<T> shuffled(T[] values, Dice dice) {
        List<T> list = new ArrayList<>(List.of(values));
        Collections.shuffle(list, new Random(dice.seed()));
        return list;
    }

    /** {@code number} varies the values, and is the index at which a failure begins. */
    private record Call(Capture capture, Holder holder, Table table, int length, int number) {}

    /** The objects for one call. The loop and the library each get their own, since a call changes them. */
    private static final class Arguments {
        final int[] destination;
        final int[] table;
        final Term term;
        private final AtomicIntegerArray calls;

        Arguments(Call call, RuntimeException planted, Mutable mutable) {
            destination = numbers(call.length(), 3);
            calls = new AtomicIntegerArray(call.capture() == Capture.COUNTING ? call.length() : 0);
            table = switch (call.table()) {
                case FITTING -> numbers(call.length(), 5);
                case LONGER -> numbers(call.length() + call.number(), 7);
                case TOO_SHORT -> numbers(call.number(), 11);
                case THE_DESTINATION -> destination;
            };
            Term inner = switch (call.capture()) {
                case NULL -> null;
                case PURE -> new Scaled(2 * call.number());
                case OTHER_PURE -> index -> index >> 3;
                case COUNTING -> new Counting(calls);
                case THROWING -> new Throwing(call.number(), planted);
                case READING_THE_DESTINATION -> new Reading(destination);
            };
            mutable.inner = inner;
            term = switch (call.holder()) {
                case NONE -> inner;
                case RECORD -> new Held(inner);
                case MUTABLE_FIELD -> mutable;
            };
        }

        int mostCalls() {
            return IntStream.range(0, calls.length()).map(calls::get).max().orElse(0);
        }

        private static int[] numbers(int length, int step) {
            int[] numbers = new int[length];
            Arrays.setAll(numbers, i -> 1 + i * step % 1000);
            return numbers;
        }
    }

    private record Scaled(int factor) implements Term {
        @Override
        public int at(int index) {
            return factor * (index & 63);
        }
    }

    private record Counting(AtomicIntegerArray calls) implements Term {
        @Override
        public int at(int index) {
            return calls.incrementAndGet(index);
        }
    }

    private record Throwing(int from, RuntimeException failure) implements Term {
        @Override
        public int at(int index) {
            if (index >= from) {
                throw failure;
            }
            return index;
        }
    }

    private static final class Reading implements Term {
        private final int[] array;

        Reading(int[] array) {
            this.array = array;
        }

        /** Reads near the front, which even a nest's short result overwrites. */
        @Override
        public int at(int index) {
            return array[index / (2 * ROW)];
        }
    }

    private record Held(Term inner) implements Term {
        @Override
        public int at(int index) {
            return inner == null ? 0 : inner.at(index);
        }
    }

    /** One object for all the calls of a try. */
    private static final class Mutable implements Term {
        Term inner;

        @Override
        public int at(int index) {
            return inner == null ? 0 : inner.at(index);
        }
    }
}
