package dev.parray.examples.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.task.Dataflow;
import dev.parray.task.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecursionTest {
    @Test
    void fibonacci() {
        assertThat(IntStream.range(0, 8).mapToLong(Fibonacci::of)).containsExactly(0L, 1L, 1L, 2L, 3L, 5L, 8L, 13L);
        assertThat(Fibonacci.of(30)).isEqualTo(832_040);
    }

    static Stream<int[]> inputs() {
        return Stream.of(
                new int[0],
                new int[] {1},
                new int[] {Integer.MAX_VALUE, Integer.MIN_VALUE},
                new int[100_000],
                IntStream.range(0, 100_000).toArray(),
                new Random(1).ints(100_000).toArray());
    }

    @ParameterizedTest(name = "input {index}")
    @MethodSource("inputs")
    void bothSortsAgreeWithTheJdk(int[] input) {
        int[] expected = Arrays.stream(input).sorted().toArray();
        assertThat(MergeSort.sorted(input)).isEqualTo(expected);
        Quicksort.sort(input);
        assertThat(input).isEqualTo(expected);
    }

    @Test
    void countingLoopsAddUpAndHaveTheGraphThatTheManualShows() throws IOException {
        Dataflow flow = new Dataflow();
        Value<Long> total = CountingLoops.addTo(flow, 3_000_000);
        assertThat(flow.toDot()).contains("threes -> total", "fives -> total");
        assertThat(Files.readString(Path.of("../docs/tasks.md"))).containsIgnoringWhitespaces(flow.toDot());
        flow.run();
        assertThat(total.get()).isEqualTo(1_000_000 + 600_000);
    }
}
