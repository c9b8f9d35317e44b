package dev.parray.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.oracle.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The promises about work, failures and integer sums, over random inputs. */
class PromiseProperties extends Generated {
    private static final List<Consumer<PIntArray>> WHOLE_PASSES = List.of(
            PIntArray::sum,
            PIntArray::max,
            PIntArray::toArray,
            PIntArray::sorted,
            PIntArray::distinct,
            array -> array.filter(x -> x % 3 == 0).toArray(),
            array -> array.mapToDouble(x -> x * 0.5).average(),
            array -> array.scan(0, Integer::sum).toArray(),
            array -> array.reduce(0, (a, b) -> a ^ b),
            array -> array.map(x -> x & 15).histogram(16),
            array -> array.anyMatch(x -> x < 0),
            array -> array.flatMap(x -> PArray.indices(x & 3)).sum(),
            array -> array.chunked(37).mapToLong(PIntArray::sum).toArray());

    @Property(tries = 150, seed = "11")
    void aFunctionWithSideEffectsRunsAtMostOncePerElement(
            @ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Expression source = Sources.indices(length);
        Expression expression = Terminal.any(
                new Dice(seed), new Graph(source).grow(steps, FlatStep.LAZY).newest());
        Verdict.check(expression + "\nwith v0 mapped by a counting function", expression.model(), () -> {
            AtomicIntegerArray calls = new AtomicIntegerArray(length);
            IdentityHashMap<Expression, Object> built = new IdentityHashMap<>();
            built.put(source, PArray.indices(length).map(i -> {
                calls.incrementAndGet(i);
                return i;
            }));
            Object outcome = Outcome.of(() -> expression.build(built));
            assertThat(IntStream.range(0, length).map(calls::get).max().orElse(0))
                    .as("most calls for one element")
                    .isLessThan(2);
            return outcome;
        });
    }

    @Property(tries = 100, seed = "12")
    void theLowestPositionsExceptionIsThrownAsItIs(@ForAll("length") int shorter, @ForAll("seed") long seed) {
        Dice dice = new Dice(seed);
        int length = shorter + 1;
        List<Integer> failing = dice.keys(1 + dice.below(6), length);
        RuntimeException[] prepared = new RuntimeException[length];
        failing.forEach(position -> prepared[position] = new IllegalStateException("at " + position));
        PIntArray array = PArray.indices(length).map(i -> {
            if (prepared[i] != null) {
                throw prepared[i];
            }
            return i;
        });
        Consumer<PIntArray> pass = dice.pick(WHOLE_PASSES);
        for (Configuration configuration : Configuration.values()) {
            assertThat(configuration.call(() -> catchThrowable(() -> pass.accept(array))))
                    .as("%s, pass %d", configuration, WHOLE_PASSES.indexOf(pass))
                    .isSameAs(prepared[Collections.min(failing)]);
        }
    }

    /** Both stages can run as SIMD, where a whole vector passes the first before any of it reaches the second. */
    @Property(tries = 100, seed = "13")
    void aLaterStageFailsFirstIfItsPositionIsLower(@ForAll("length") int shorter, @ForAll("seed") long seed) {
        Dice dice = new Dice(seed);
        int length = shorter + 1;
        int badDivisor = dice.below(length);
        int badIndex = Math.clamp(badDivisor + dice.below(7) - 3L, 0, length - 1);
        int[] table = {7};
        PIntArray array =
                PArray.indices(length).map(i -> i + 0 * (5 / (i - badDivisor))).map(i -> table[i == badIndex ? 1 : 0]);
        Consumer<PIntArray> pass = dice.pick(WHOLE_PASSES);
        for (Configuration configuration : Configuration.values()) {
            assertThat(configuration.call(() -> catchThrowable(() -> pass.accept(array))))
                    .as(
                            "%s, pass %d, zero at %d, bad index at %d",
                            configuration, WHOLE_PASSES.indexOf(pass), badDivisor, badIndex)
                    .isExactlyInstanceOf(
                            badDivisor <= badIndex ? ArithmeticException.class : ArrayIndexOutOfBoundsException.class);
        }
    }

    /** Huge terms cancel, and a last one lands the total just inside or just outside the range of a long. */
    @Property(tries = 80, seed = "14")
    void aLongSumIsExactOrThrowsByItsTrueTotalAlone(@ForAll("length") int length, @ForAll("seed") long seed) {
        Dice dice = new Dice(seed);
        List<Long> terms =
                new ArrayList<>(List.of(dice.pick(List.of(Long.MAX_VALUE, Long.MIN_VALUE)), dice.below(3) - 1L));
        while (terms.size() < length) {
            long huge = dice.seed() | 1;
            terms.addAll(List.of(huge, -huge));
        }
        if (dice.oneIn(2)) {
            Collections.sort(terms);
        } else {
            Collections.shuffle(terms, new Random(seed));
        }
        Verdict.check(
                Expression.stored(Kind.LONG, terms).then(dice.pick(List.of("sum", "summaryStatistics", "average"))));
    }
}
