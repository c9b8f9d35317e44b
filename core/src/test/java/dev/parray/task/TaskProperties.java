package dev.parray.task;

import static dev.parray.Threads.onGangOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random programs with random failures, against the same programs run by plain Java. */
class TaskProperties {
    private static final int[] THREADS = {1, 2, 7};

    @Property(tries = 200, seed = "7")
    void nestedBlocksAndChoicesGiveTheirSequentialOutcome(@ForAll long seed) {
        Block program = Block.random(new SplittableRandom(seed), 6);
        Object expected = outcome(program::inOrder);
        for (int threads : THREADS) {
            onGangOf(threads, () -> assertThat(outcome(program::sideBySide)).isEqualTo(expected));
        }
    }

    @Property(tries = 200, seed = "11")
    void graphsGiveTheirSequentialOutcome(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Line> lines = IntStream.range(0, random.nextInt(1, 150))
                .mapToObj(at -> Line.random(random, at))
                .toList();
        List<Object> expected = new ArrayList<>();
        int[] expectedRuns = new int[lines.size()];
        for (Line line : lines) {
            expected.add(outcome(() -> {
                long captured = line.captured(parent -> valueOf(expected.get(parent)));
                expectedRuns[line.at]++;
                return line.finish(captured, parent -> valueOf(expected.get(parent)));
            }));
        }
        Object firstFailure = expected.stream()
                .filter(Throwable.class::isInstance)
                .findFirst()
                .orElse(null);
        for (int threads : THREADS) {
            Dataflow flow = new Dataflow();
            int[] runs = new int[lines.size()];
            List<Value<Long>> values = new ArrayList<>();
            lines.forEach(line -> values.add(line.addTo(flow, values, runs)));
            assertThat(catchThrowable(() -> onGangOf(threads, flow::run))).isSameAs(firstFailure);
            assertThat(values)
                    .allMatch(Value::isDone)
                    .map(value -> outcome(value::get))
                    .isEqualTo(expected);
            assertThat(runs).isEqualTo(expectedRuns);
        }
    }

    private static Object outcome(Supplier<Long> program) {
        try {
            return program.get();
        } catch (ArithmeticException failure) {
            return failure;
        }
    }

    private static long valueOf(Object outcome) {
        if (outcome instanceof ArithmeticException failure) {
            throw failure;
        }
        return (Long) outcome;
    }

    /** Takes a few microseconds, so that other threads have time to come, and depends on the order of its operands. */
    private static long mix(long left, long right) {
        long state = left * 31 + right;
        for (int step = 0; step < 1000; step++) {
            state = (state ^ (state >>> 29)) * 0x9E3779B97F4A7C15L + 1;
        }
        return state;
    }

    private static ArithmeticException failureOrNull(SplittableRandom random, int oneIn) {
        return random.nextInt(oneIn) == 0 ? new ArithmeticException("planted") : null;
    }

    private enum Kind {
        BOTH,
        ALL,
        RUN,
        WHEN
    }

    private record Block(Kind kind, List<Block> parts, long constant, ArithmeticException failure) {
        static Block random(SplittableRandom random, int depth) {
            Kind kind = Kind.values()[random.nextInt(4)];
            int count = depth == 0 ? 0 : kind == Kind.BOTH ? 2 : random.nextInt(1, 4);
            List<Block> parts = IntStream.range(0, count)
                    .mapToObj(_ -> random(random, depth - 1))
                    .toList();
            return new Block(kind, parts, random.nextLong(), failureOrNull(random, 120));
        }

        long inOrder() {
            List<Long> results = new ArrayList<>();
            for (Block part : parts) {
                long result = part.inOrder();
                if (kind != Kind.WHEN) {
                    results.add(result);
                } else if (result > 0) {
                    return finish(List.of(part.constant));
                }
            }
            return finish(results);
        }

        long sideBySide() {
            if (parts.isEmpty()) {
                return finish(List.of());
            }
            return finish(
                    switch (kind) {
                        case BOTH ->
                            Par.<Long, Long, List<Long>>both(
                                    parts.get(0)::sideBySide, parts.get(1)::sideBySide, List::of);
                        case ALL ->
                            Par.all(parts.stream()
                                    .<Supplier<Long>>map(part -> part::sideBySide)
                                    .toList());
                        case RUN -> {
                            Long[] results = new Long[parts.size()];
                            Par.run(IntStream.range(0, results.length)
                                    .<Runnable>mapToObj(at ->
                                            () -> results[at] = parts.get(at).sideBySide())
                                    .toArray(Runnable[]::new));
                            yield List.of(results);
                        }
                        case WHEN -> {
                            Choice<List<Long>> choice = Par.when(() -> false, List::of);
                            for (Block part : parts) {
                                choice = choice.when(() -> part.sideBySide() > 0, () -> List.of(part.constant));
                            }
                            yield choice.otherwise(List::of);
                        }
                    });
        }

        private long finish(List<Long> results) {
            if (failure != null) {
                throw failure;
            }
            return results.stream().reduce(constant, TaskProperties::mix);
        }
    }

    /** A statement with two captured parents, the earlier one first, and one hidden one; -1 stands for none. */
    private record Line(int at, int first, int second, int hidden, ArithmeticException failure) {
        static Line random(SplittableRandom random, int at) {
            int[] parents = IntStream.range(0, 3)
                    .map(_ -> at == 0 || random.nextInt(3) == 0 ? -1 : random.nextInt(at))
                    .toArray();
            return new Line(
                    at,
                    Math.min(parents[0], parents[1]),
                    Math.max(parents[0], parents[1]),
                    parents[2],
                    failureOrNull(random, 60));
        }

        long captured(IntFunction<Long> read) {
            return mix(first < 0 ? at : read.apply(first), second < 0 ? at : read.apply(second));
        }

        long finish(long captured, IntFunction<Long> read) {
            long result = hidden < 0 ? captured : mix(captured, read.apply(hidden));
            if (failure != null) {
                throw failure;
            }
            return result;
        }

        Value<Long> addTo(Dataflow flow, List<Value<Long>> values, int[] runs) {
            Value<Long> left = first < 0 ? null : values.get(first);
            Value<Long> right = second < 0 ? null : values.get(second);
            return flow.let("line " + at, () -> {
                runs[at]++;
                long captured = captured(parent -> (parent == first ? left : right).get());
                return Par.both(
                        () -> finish(captured, parent -> values.get(parent).get()), () -> 0L, Long::sum);
            });
        }
    }
}
