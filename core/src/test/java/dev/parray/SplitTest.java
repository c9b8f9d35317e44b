package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.function.PBiConsumer;
import dev.parray.gang.Gang;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
    private static final AtomicLong CALLS = new AtomicLong();

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 64, 65, 4096, 4097, 8 * 4096 + 30, 13 * 4096 + 64, 1_200_007})
    void everyReductionHasTheBitsOfALocalRun(long length) {
        PDoubleArray all = PArray.randomDoubles(length, 3).map(x -> (x - 0.5) / (x * x + 1e-9));
        for (PDoubleArray xs : List.of(all, all.filter(x -> x < 1).map(x -> x * 3))) {
            check(() -> xs.deferred().sum());
            check(() -> xs.deferred().count());
            check(() -> xs.deferred().average());
            check(() -> xs.deferred().argMin());
            check(() -> xs.deferred().max());
            check(() -> xs.deferred().summaryStatistics());
            check(() -> xs.deferred().reduce(10, (a, b) -> a * 0.5 + b));
            check(() -> xs.filter(x -> x < -1e7).deferred().findFirst());
            check(() -> xs.deferred()
                    .collect(
                            (Supplier<double[]> & Serializable) () -> new double[] {1},
                            (sum, x) -> sum[0] += x,
                            (PBiConsumer<double[], double[]>) (left, right) -> left[0] += right[0]));
        }
    }

    @Test
    void flattenedArraysAreCutBetweenRows() {
        PDoubleArray xs = PArray.range(0, 20_000).flatMapToDouble(row -> PArray.randomGaussians(row % 90, row));
        check(() -> xs.deferred().sum());
        check(() -> xs.filter(x -> x > 0).deferred().summaryStatistics());
        check(() -> xs.filter(x -> x > 4).deferred().findFirst());
        check(() -> xs.deferred().reduce(0.5, Double::sum));
        check(() -> xs.filter(x -> x < 1).deferred().argMax());
        PLongArray overflowingRows = PArray.range(0, 100)
                .flatMap(row -> PArray.replicate(3, row < 50 ? Long.MAX_VALUE : -Long.MAX_VALUE + 1));
        assertThat(split(overflowingRows.deferred().sum(), 7)).isEqualTo(150);
        assertThatThrownBy(() ->
                        split(overflowingRows.filter(x -> x > 0).deferred().sum(), 7))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aFewSlowElementsStillMakeManyParts() {
        Supplier<Deferred<Double>> job = () -> PArray.range(0, 40)
                .mapToDouble(seed -> PArray.randomDoubles(5000, seed).sum())
                .deferred()
                .sum();
        assertThat(Split.of(job.get(), 8).parts()).isEqualTo(8);
        check(job);
    }

    @Test
    void storedCapturedAndSharedArraysTravel() {
        double[] table = PArray.randomDoubles(50_000, 1).toArray();
        PDoubleArray xs = PArray.of(table);
        PNested<PDoubleArray> rows = xs.chunked(100);
        PNested<PDoubleArray> lazyRows = rows.map(row -> row.map(x -> x * x));
        check(() -> xs.zipWith(xs.reverse(), (a, b) -> a * b)
                .append(xs.slice(7, 9000))
                .deferred()
                .sum());
        check(() -> xs.gather(PArray.indices(30_000).filter(i -> i % 3 == 0))
                .deferred()
                .sum());
        check(() -> rows.mapToDouble(row -> row.sum()).deferred().sum());
        check(() -> PArray.indices(20)
                .mapToDouble(
                        i -> table[i] * rows.flatten().sum() + lazyRows.get(i).sum())
                .deferred()
                .sum());
        check(() ->
                PArray.range(0, 20_000).mapToObj(i -> "" + i % 10).deferred().reduce(">", String::concat));
    }

    @Test
    void aCostlyCapturedArrayIsComputedOnce() {
        PLongArray counted = PArray.range(0, 100).map(x -> x + CALLS.incrementAndGet() * 0);
        assertThat(split(
                        PArray.range(0, 1000)
                                .map(i -> counted.get(i % 100))
                                .deferred()
                                .sum(),
                        10))
                .isEqualTo(49_500);
        assertThat(CALLS).hasValue(100);
    }

    @Test
    void longChainsAndDoublingsTravelInLinearTime() {
        PLongArray chain = PArray.of(1L, 2L);
        for (int i = 0; i < 5_000; i++) {
            chain = chain.map(x -> x + 1);
        }
        PLongArray doubled = PArray.of(1L, 2L);
        for (int i = 0; i < 40; i++) {
            doubled = doubled.zipWith(doubled, Long::sum);
        }
        assertThat(split(chain.deferred().sum(), 2)).isEqualTo(10_003);
        assertThat(split(doubled.deferred().sum(), 2)).isEqualTo(3L << 40);
    }

    @Test
    void theLowestFailureIsThrownUnlessAnEarlierElementDecides() {
        PLongArray failing = PArray.range(0, 100_000).map(x -> {
            if (x % 30_000 == 29_999) {
                throw new IllegalStateException("at " + x);
            }
            return x;
        });
        assertThatThrownBy(() -> split(failing.deferred().sum(), 9))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("at 29999");
        assertThat(split(failing.deferred().anyMatch(x -> x == 20_000), 9)).isTrue();
    }

    @Test
    void whatCannotBeSplitOrSerialisedIsRefusedWithItsCause() {
        PLongArray xs = PArray.range(0, 100);
        PLongArray even = xs.filter(x -> x % 2 == 0);
        Object lock = new Object();
        refused(xs.scan(0, Long::sum).deferred().sum(), "scan depends on all before it");
        refused(even.zipWith(even, Long::sum).deferred().sum(), "zipWith needs the elements");
        refused(xs.flatMap(x -> xs).deferred().reduce(0, (a, x) -> 2 * a + x), "reduce needs the elements");
        refused(PArray.of(List.of(1)).deferred().findFirst(), "a view of a list");
        refused(xs.map(x -> x + lock.hashCode()).deferred().sum(), "java.lang.Object, which is not Serializable");
        refused(PArray.ofLongs(MemorySegment.ofArray(new long[2])).deferred().sum(), "memory segment");
        refused(xs.deferred().collect(() -> new long[1], (sum, x) -> sum[0] += x, (a, b) -> a[0] += b[0]), "cast it");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Split.of(xs.deferred().sum(), 0));
    }

    @Test
    void resultsMustBeCompleteAndInOrder() {
        Split<Long> split = Split.of(PArray.range(0, 100).deferred().sum(), 2);
        List<Split.Result> results = List.of(split.work().run(0), split.work().run(1));
        assertThatIllegalArgumentException().isThrownBy(() -> split.merge(results.reversed()));
        assertThatIllegalArgumentException().isThrownBy(() -> split.merge(results.subList(0, 1)));
        assertThat(split.merge(results)).isEqualTo(4950);
    }

    private static void refused(Deferred<?> deferred, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Split.of(deferred, 4))
                .withMessageContaining(cause);
    }

    private static <T> void check(Supplier<Deferred<T>> job) {
        byte[] local = bits(job.get().get());
        for (int parts : new int[] {1, 3, 16}) {
            try (Gang gang = Gang.of(parts == 3 ? 3 : 1)) {
                T merged = PContext.current().withGang(gang).call(() -> split(job.get(), parts));
                assertThat(bits(merged)).as("%s in %d parts", merged, parts).isEqualTo(local);
            }
        }
    }

    /** A double's text tells all its bits, but that of statistics is rounded. */
    private static byte[] bits(Object result) {
        return serialise(
                switch (result) {
                    case DoubleSummaryStatistics all ->
                        new double[] {all.getSum(), all.getMin(), all.getMax(), (double) all.getCount()};
                    case double[] container -> container;
                    default -> result.toString();
                });
    }

    private static <T> T split(Deferred<T> deferred, int parts) {
        Split<T> split = Split.of(deferred, parts);
        Split.Work work = (Split.Work) copy(split.work());
        return split.merge(IntStream.range(0, split.parts())
                .mapToObj(part -> (Split.Result) copy(work.run(part)))
                .toList());
    }

    private static Object copy(Object object) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(serialise(object)))) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static byte[] serialise(Object object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return bytes.toByteArray();
    }
}
