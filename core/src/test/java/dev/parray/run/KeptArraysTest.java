package dev.parray.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.PObjectArray;
import dev.parray.properties.Configuration;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeping the elements of a lazy array for a whole operation changes no result, and blocks no thread for good. */
class KeptArraysTest {
    private static final List<Configuration> CONFIGURATIONS =
            List.of(Configuration.SCALAR_ON_1, Configuration.SIMD_ON_7);

    private static PLongArray depths;

    record Series(PLongArray values) {}

    record Simulation(long[] state, PLongArray next) {
        void run() {
            for (int step = 0; step < 5; step++) {
                next.into(state);
            }
        }
    }

    /** Too costly to compute twice, and fails at 500. */
    private static long costly(long x) {
        return (long) Math.exp((double) (x % 3)) + 1000 / (x - 500);
    }

    @Test
    void aViewSeesWhatIntoWroteInsideAnotherOperation() {
        long[] state = {1, 1, 1};
        Simulation simulation = new Simulation(state, PArray.of(state).scan(0, Long::sum));
        PArray.of(List.of(simulation)).forEach(Simulation::run);
        assertThat(state).containsExactly(1, 6, 21);
    }

    @Test
    void aViewSeesWhatTheFunctionItselfWrote() {
        long[] scratch = new long[4];
        Series totals = new Series(PArray.of(scratch).scan(0, Long::sum));
        long[] sums = PContext.sequential()
                .call(() -> PArray.range(1, 4)
                        .map(i -> {
                            Arrays.fill(scratch, i);
                            return totals.values().sum();
                        })
                        .toArray());
        assertThat(sums).containsExactly(10, 20, 30);
    }

    @Test
    void anArrayMayReadItself() {
        int n = 20_000;
        // The parent of a node is further on, and the last is the root.
        depths = PArray.range(0, n).map(i -> i == n - 1 ? 0 : 1 + depths.get(n - 1 - (n - 2 - i) / 4));
        long expected = 0;
        for (int node = 0; node < n; node++) {
            for (int above = node; above > 0; above = (above - 1) / 4) {
                expected++;
            }
        }
        for (Configuration configuration : CONFIGURATIONS) {
            assertThat(configuration.call(() -> depths.sum())).isEqualTo(expected);
        }
    }

    @Test
    void aReaderMayHoldALockThatTheArrayTakes() {
        Object lock = new Object();
        PLongArray guarded = PArray.range(0, 10_000_000).map(x -> {
            synchronized (lock) {
                return x;
            }
        });
        PLongArray reads = PArray.range(0, 20_000).map(i -> {
            if (i % 2 == 0) {
                return guarded.get(i % 1000);
            }
            synchronized (lock) {
                return guarded.get(i % 1000);
            }
        });
        assertThat(Configuration.SIMD_ON_7.call(reads::sum)).isEqualTo(20 * 499_500L);
    }

    @Test
    void aSearchBehindAFieldFailsOnlyForWhatItNeeds() {
        Series series = new Series(PArray.range(0, 1000).map(KeptArraysTest::costly));
        for (Configuration configuration : CONFIGURATIONS) {
            configuration.call(() -> {
                assertThat(PArray.range(0, 3)
                                .map(_ -> series.values().findFirst().orElseThrow())
                                .toArray())
                        .containsOnly(costly(0));
                assertThat(PArray.range(0, 2)
                                .map(i -> series.values().reverse().get(i))
                                .toArray())
                        .containsExactly(costly(999), costly(998));
                return assertThatThrownBy(() -> PArray.range(0, 2)
                                .map(_ -> series.values().sum())
                                .sum())
                        .isInstanceOf(ArithmeticException.class);
            });
        }
    }

    @Test
    void aSearchBehindAFieldStopsEarly() {
        LongAdder calls = new LongAdder();
        Series series = new Series(PArray.range(0, 2_000_000).map(x -> Observed.counted(calls, x)));
        assertThat(PContext.sequential()
                        .call(() ->
                                PArray.range(0, 3).allMatch(i -> series.values().anyMatch(x -> x == i))))
                .isTrue();
        assertThat(calls.sum()).isLessThan(100_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {600, 100_000})
    void aGatherFailsOnlyForWhatIsRead(int length) {
        PLongArray source = PArray.range(0, length).map(KeptArraysTest::costly);
        assertThat(source.gather(PArray.of(1, 2, 500)).get(0)).isEqualTo(costly(1));
        assertThat(source.gather(PArray.indices(5).map(i -> 10 / (3 - i))).findFirst())
                .hasValue(costly(3));
    }

    @Test
    void aCapturedSliceOfAScanIsComputedOnce() {
        LongAdder calls = new LongAdder();
        PLongArray slice = PArray.range(0, 20)
                .map(x -> Observed.counted(calls, x))
                .scan(0, Long::sum)
                .slice(3, 20);
        assertThat(PArray.range(0, 2).map(_ -> slice.toArray()[0]).sum()).isEqualTo(12);
        assertThat(calls.sum()).isEqualTo(20);
    }

    @Test
    void whatIsKeptFitsInASmallHeap(@TempDir Path directory) throws Exception {
        assertThat(ChildJvm.run(
                        directory,
                        "java",
                        "-Xmx128m",
                        "--class-path=" + System.getProperty("java.class.path"),
                        SmallHeap.class.getName()))
                .contains("done");
    }

    static final class SmallHeap {
        record Images(PObjectArray<byte[]> all) {}

        public static void main(String[] arguments) {
            Images images = new Images(PArray.range(0, 300).mapToObj(_ -> new byte[1 << 20]));
            assertThat(PArray.range(0, 300).map(i -> images.all().get(i).length).sum())
                    .isEqualTo(300L << 20);
            List<PLongArray> scans = Stream.generate(
                            () -> PArray.replicate(300_000, 1L).scan(0, Long::sum))
                    .limit(100)
                    .toList();
            assertThat(PArray.indices(100)
                            .mapToLong(i -> {
                                PLongArray scan = scans.get(i);
                                return PArray.range(0, 10).map(j -> scan.get(j)).sum();
                            })
                            .sum())
                    .isEqualTo(5500);
            System.out.println("done");
        }
    }
}
