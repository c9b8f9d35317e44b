package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.properties.Configuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No intermediate value of the library's own overflows, or rounds an answer away. */
class RoundingCasesTest {
    private static final double HUGE = 0x1.8p1023;

    @InEveryConfiguration
    void theMeanOfHugeDoublesIsRight() {
        assertThat(PArray.of(1.7e308, 1.7e308).average()).hasValue(1.7e308);
        for (int count : Tiles.COUNTS) {
            PDoubleArray huge = PArray.of(Tiles.doubles(count, HUGE, HUGE));
            PDoubleArray mixed = PArray.of(Tiles.doubles(count, HUGE, HUGE, -HUGE, -HUGE));
            assertThat(huge.average()).hasValue(HUGE);
            assertThat(huge.filter(x -> x > 0).deferred().average().get()).hasValue(HUGE);
            assertThat(huge.flatMap(x -> PArray.of(x, x)).average()).hasValue(HUGE);
            assertThat(mixed.average()).hasValue(0);
            assertThat(huge.chunked(100)
                            .mapToDouble(row -> row.average().orElse(1))
                            .toArray())
                    .containsOnly(HUGE);
            assertThat(mixed.chunked(128)
                            .mapToDouble(row -> row.average().orElse(1))
                            .toArray())
                    .containsOnly(0);
            assertThat(PArray.of(Tiles.doubles(count, Double.MIN_VALUE)).average())
                    .hasValue(Double.MIN_VALUE);
            assertThat(huge.append(PArray.of(Double.NEGATIVE_INFINITY)).average())
                    .hasValue(Double.NEGATIVE_INFINITY);
        }
    }

    @InEveryConfiguration
    void aValueBesideAnEdgeIsOnItsOwnSide() {
        assertThat(PArray.of(0.0, -Double.MIN_VALUE).histogram(-1, 1, 6).toArray())
                .containsExactly(0, 0, 1, 1, 0, 0);
        assertThat(PArray.of(0, Double.MIN_VALUE)
                        .histogram(0, 2 * Double.MIN_VALUE, 2)
                        .toArray())
                .containsExactly(1, 1);
        assertThat(PArray.of(-1e-17).histogram(-1, 1, 2).toArray()).containsExactly(1, 0);
        SplittableRandom random = new SplittableRandom(3);
        for (int round = 0; round < 100; round++) {
            double low = round == 0 ? 0 : Math.scalb(random.nextDouble(-1, 0.5), random.nextInt(40));
            double high = round == 0 ? 1 : Math.max(0, low) + Math.scalb(random.nextDouble(), random.nextInt(40));
            // With a prime, no edge is half-way between two doubles, where either would do.
            int bins = round == 0
                    ? 10
                    : BigInteger.valueOf(2 + random.nextInt(200))
                            .nextProbablePrime()
                            .intValue();
            double[] values = IntStream.range(0, bins)
                    .mapToObj(bin ->
                            DoubleStream.of(edge(low, high, bin, bins), Math.nextDown(edge(low, high, bin + 1, bins))))
                    .flatMapToDouble(pair -> pair)
                    .toArray();
            assertThat(PArray.of(values).histogram(low, high, bins).toArray()).containsOnly(2);
        }
    }

    private static double edge(double low, double high, int number, int bins) {
        BigDecimal width = new BigDecimal(high).subtract(new BigDecimal(low));
        return width.multiply(BigDecimal.valueOf(number))
                .divide(BigDecimal.valueOf(bins), new MathContext(200))
                .add(new BigDecimal(low))
                .doubleValue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000, 200_000, 2_000_000})
    void manyFloatsInOneBinKeepTheirSum(int bins) {
        int length = 5_000_000;
        PIntArray zeros = PArray.replicate(length, 0);
        PIntArray alternating = PArray.indices(length).map(i -> (i & 1) * (bins - 1));
        assertThat(PArray.replicate(length, 0.0005f)
                        .reduceByIndex(zeros, bins, 0, Float::sum)
                        .get(0))
                .isCloseTo(2500, within(0.01f));
        assertThat(PArray.replicate(length, 0.0005f)
                        .reduceByIndex(alternating, bins, 0, Float::sum)
                        .sum())
                .isCloseTo(2500, within(0.01));

        assertThat(PArray.replicate(1 << 25, 1f)
                        .reduceByIndex(PArray.replicate(1 << 25, 0), bins, 0, Float::sum)
                        .get(0))
                .isEqualTo(0x1p25f);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 50_000, 1 << 20})
    void floatsByIndexHaveTheSameBitsInEveryConfiguration(int bins) {
        PIntArray keys = PArray.indices(300_000).map(i -> (i / 700 % 2 == 0 ? i / 1400 : i % 3) * 7919 % bins);
        PFloatArray values = PArray.randomDoubles(300_000, 1).mapToFloat(x -> (float) x);
        float[] stored = values.materialize()
                .reduceByIndex(keys.materialize(), bins, 1, Float::sum)
                .toArray();
        for (Configuration configuration : Configuration.values()) {
            assertThat(configuration.call(() ->
                            values.reduceByIndex(keys, bins, 1, Float::sum).toArray()))
                    .isEqualTo(stored);
        }
    }

    @Test
    void anInfinityOutweighsAnOverflowInEveryTier() {
        double[] rows = new double[3000];
        for (int i = 0; i < rows.length; i += 3) {
            rows[i] = Double.MAX_VALUE;
            rows[i + 1] = Double.MAX_VALUE;
            rows[i + 2] = i % 2 == 0 ? Double.NEGATIVE_INFINITY : Double.NaN;
        }
        for (Configuration configuration : Configuration.values()) {
            double[] means = configuration.call(() -> PArray.of(rows)
                    .chunked(3)
                    .mapToDouble(row -> row.average().orElse(0))
                    .toArray());
            for (int row = 0; row < means.length; row++) {
                assertThat((Double) means[row]).isEqualTo((Double) rows[3 * row + 2]);
            }
        }
    }
}
