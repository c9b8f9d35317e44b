package dev.parray.examples.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PatternsTest {
    @Test
    void parallelIf() {
        assertThat(Patterns.classify(0, 6, 3)).isEqualTo("zero");
        assertThat(Patterns.classify(2, 6, 3)).isEqualTo("ratio");
        assertThat(Patterns.classify(2, 6, 4)).isEqualTo("neither");
    }

    @Test
    void masterWorker() {
        assertThat(Patterns.primesAbovePowersOfTwo(4, 64, 256))
                .containsExactly(
                        BigInteger.valueOf(17),
                        BigInteger.TWO.pow(64).add(BigInteger.valueOf(13)),
                        BigInteger.TWO.pow(256).add(BigInteger.valueOf(297)));
    }

    @Test
    void mapAndFilter() {
        assertThat(Patterns.squares(1, 2, 3)).containsExactly(1, 4, 9);
        assertThat(Patterns.evens(1, 2, 3, 4)).containsExactly(2, 4);
    }

    @Test
    void treeReductionKeepsOrder() {
        assertThat(Patterns.concatenate(List.of("abc", "erdt", "wsde", "xswdf")))
                .isEqualTo("abcerdtwsdexswdf");
        List<Integer> numbers = IntStream.range(0, 10_000).boxed().toList();
        assertThat(Patterns.join(numbers.stream().map(List::of).toList())).isEqualTo(numbers);
        assertThat(Patterns.factorial(8)).isEqualTo(40_320);
    }

    @Test
    void matrixTimesVector() {
        assertThat(Patterns.multiply(new int[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, new int[] {1, 2, 3}))
                .containsExactly(14, 32, 50);
    }
}
