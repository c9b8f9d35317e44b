package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each statistic must lie within five of its standard errors. */
class RandomArraysTest {
    private static final int LENGTH = 400_000;
    private static final double TOLERANCE = 5 / Math.sqrt(LENGTH);

    private static double moment(double[] values, int power) {
        return Arrays.stream(values).map(x -> Math.pow(x, power)).sum() / values.length;
    }

    private static double meanProduct(double[] left, double[] right, int lag) {
        return IntStream.range(lag, LENGTH)
                        .mapToDouble(i -> left[i] * right[i - lag])
                        .sum()
                / LENGTH;
    }

    @Test
    void longsAreSplitMixFromAHashedSeed() {
        SplittableRandom reference = new SplittableRandom(new SplittableRandom(42).nextLong());
        assertThat(PArray.randomLongs(1001, 42).slice(1, 1001).toArray())
                .isEqualTo(reference.longs(1000).toArray());
    }

    @Test
    void theKindsOfOneSeedAreUnrelated() {
        // Each is scaled to a mean of 0 and a variance of at most 1.
        double[] longs =
                PArray.randomLongs(LENGTH, 7).mapToDouble(x -> x * 0x1p-63).toArray();
        double[] doubles = PArray.randomDoubles(LENGTH, 7).map(x -> 2 * x - 1).toArray();
        double[] sizes = PArray.randomGaussians(LENGTH, 7)
                .map(x -> Math.abs(x) - Math.sqrt(2 / Math.PI))
                .toArray();
        assertThat(meanProduct(longs, doubles, 0)).isCloseTo(0, within(TOLERANCE));
        assertThat(meanProduct(longs, sizes, 0)).isCloseTo(0, within(TOLERANCE));
        assertThat(meanProduct(doubles, sizes, 0)).isCloseTo(0, within(TOLERANCE));
    }

    @Test
    void theSimdKernelGivesTheSameBits() {
        PDoubleArray gaussians = PArray.randomGaussians(10_000, 5);
        double[] scalar = PContext.current().withSimd(Simd.OFF).call(gaussians::toArray);
        PContext.current().withSimd(Simd.EAGER).run(() -> {
            assertThat(gaussians.toArray()).isEqualTo(scalar);
            assertThat(gaussians.explain().toString()).contains("SIMD, ").doesNotContain("scalar");
        });
    }

    @Test
    void anElementDependsOnItsSeedAndIndexAlone() {
        assertThat(PArray.randomGaussians(Long.MAX_VALUE, 7).get(999))
                .isEqualTo(PArray.randomGaussians(1000, 7).toArray()[999]);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -1})
    void doublesAreUniform(long seed) {
        int bins = 1000;
        long[] counts = new long[bins];
        for (double value : PArray.randomDoubles(LENGTH, seed).toArray()) {
            counts[(int) Math.floor(value * bins)]++;
        }
        double expected = (double) LENGTH / bins;
        double chiSquare = Arrays.stream(counts)
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        assertThat(chiSquare).isCloseTo(bins - 1, within(5 * Math.sqrt(2.0 * (bins - 1))));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -1})
    void gaussiansHaveTheMomentsAndTailsOfTheNormalDistribution(long seed) {
        double[] values = PArray.randomGaussians(LENGTH, seed).toArray();
        assertThat(moment(values, 1)).isCloseTo(0, within(TOLERANCE));
        assertThat(moment(values, 2)).isCloseTo(1, within(Math.sqrt(2) * TOLERANCE));
        assertThat(moment(values, 3)).isCloseTo(0, within(Math.sqrt(15) * TOLERANCE));
        assertThat(moment(values, 4)).isCloseTo(3, within(Math.sqrt(96) * TOLERANCE));
        double[] beyond = {0.317311, 0.045500, 0.002700};
        for (int sigma = 1; sigma <= beyond.length; sigma++) {
            double limit = sigma;
            double share = (double) Arrays.stream(values)
                            .filter(x -> Math.abs(x) > limit)
                            .count()
                    / LENGTH;
            assertThat(share).isCloseTo(beyond[sigma - 1], within(Math.sqrt(beyond[sigma - 1]) * TOLERANCE));
        }
    }

    @Test
    void neighbouringElementsAndSeedsAreUncorrelated() {
        double[] first = PArray.randomGaussians(LENGTH, 1).toArray();
        double[] second = PArray.randomGaussians(LENGTH, 2).toArray();
        assertThat(meanProduct(first, first, 1)).isCloseTo(0, within(TOLERANCE));
        assertThat(meanProduct(first, second, 0)).isCloseTo(0, within(TOLERANCE));
        assertThat(meanProduct(first, second, 1)).isCloseTo(0, within(TOLERANCE));
    }

    @Test
    void theSeriesAgreeWithTheJdk() {
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 10_000; i++) {
            double value = Math.scalb(1 - random.nextDouble(), -random.nextInt(53));
            assertThat(RandomArrays.log(value)).isCloseTo(Math.log(value), within(4 * Math.ulp(Math.log(value))));
            double angle = Math.PI * (random.nextDouble() - 0.5);
            assertThat(RandomArrays.sin(angle)).isCloseTo(Math.sin(angle), within(1e-15));
        }
    }
}
