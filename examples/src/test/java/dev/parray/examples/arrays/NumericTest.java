package dev.parray.examples.arrays;

import static dev.parray.examples.Contexts.QUIET;
import static dev.parray.examples.Contexts.inEveryContext;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumericTest {
    @ParameterizedTest
    @ValueSource(ints = {-1, 2, 3, 4, 5, 9, 10, 25, 26, 121, 122, 131_072, 140_000})
    void theSieveAgreesWithTrialDivision(int limit) {
        int[] expected = IntStream.range(2, limit).filter(NumericTest::isPrime).toArray();

        assertThat(inEveryContext(() -> PrimeSieve.below(limit).toArray())).isEqualTo(expected);
    }

    @Test
    void theOptionAgreesWithIntegratingItsPayoff() {
        double price = 0;
        double meanSquare = 0;
        for (int step = -8_000; step <= 8_000; step++) {
            double z = step / 1e3;
            double weight = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / 1e3;
            double payoff = Math.max(0, 42 * Math.exp(-0.01 + 0.2 * Math.sqrt(0.5) * z) - 40 * Math.exp(-0.05));
            price += weight * payoff;
            meanSquare += weight * payoff * payoff;
        }
        double error = Math.sqrt((meanSquare - price * price) / 100_000);

        CallOption.Estimate estimate = inEveryContext(() -> new CallOption(42, 40, 0.1, 0.2, 0.5).estimate(100_000, 1));

        assertThat(estimate.price()).isCloseTo(price, within(4 * error));
        assertThat(estimate.standardError()).isCloseTo(error, withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "2, 3", "3, 1", "50, 0", "50, 7", "203, 1000"})
    void heatAgreesWithAveragingInPlace(int cells, int steps) {
        double[] initial = new Random(1).doubles(cells).toArray();
        double[] expected = initial.clone();
        for (int step = 0; step < steps && cells > 0; step++) {
            double left = expected[0];
            for (int i = 1; i < cells - 1; i++) {
                double here = expected[i];
                expected[i] = (left + 2 * here + expected[i + 1]) / 4;
                left = here;
            }
        }

        assertThat(inEveryContext(() -> HeatStencil.after(initial, steps, QUIET)))
                .containsExactly(expected, within(1e-12));
    }

    @Test
    void mandelbrotAgreesWithFollowingEachOrbit() {
        int[] times = inEveryContext(() -> Mandelbrot.escapeTimes(67, 41, 50).toArray());

        double scale = 3.2 / 67;
        for (int row = 0; row < 41; row++) {
            for (int column = 0; column < 67; column++) {
                double[] c = {-2.2 + scale * column, scale * 41 / 2 - scale * row};
                long inside = Stream.iterate(new double[2], z ->
                                new double[] {z[0] * z[0] - z[1] * z[1] + c[0], 2 * z[0] * z[1] + c[1]})
                        .limit(50)
                        .takeWhile(z -> Math.hypot(z[0], z[1]) <= 2)
                        .count();
                assertThat(times[row * 67 + column]).isEqualTo(inside);
            }
        }
        assertThat(times).contains(1, 50);
    }

    private static boolean isPrime(int number) {
        return IntStream.rangeClosed(2, (int) Math.sqrt(number)).allMatch(divisor -> number % divisor != 0);
    }
}
