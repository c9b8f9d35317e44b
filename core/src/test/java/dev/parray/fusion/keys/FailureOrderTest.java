package dev.parray.fusion.keys;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.function.PIntBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which of several failures comes out of a keyed operation does not depend on its sizes. */
class FailureOrderTest {
    static Stream<Arguments> sizes() {
        return Stream.of(100, 200_000)
                .flatMap(length -> Stream.of(16, 50_000, 1 << 20).map(bins -> Arguments.of(length, bins)));
    }

    private static int failAt(int position, int value, String who) {
        if (value == position) {
            throw new IllegalStateException(who + " at " + position);
        }
        return value;
    }

    @ParameterizedTest
    @MethodSource("sizes")
    void reduceByIndexThrowsThatOfTheLowestPosition(int length, int bins) {
        PIntArray positions = PArray.indices(length);
        PIntArray falling = positions.map(i -> i < 10 ? bins - 1 : 0);
        PIntBinaryOperator failing = (a, b) -> Math.max(a, failAt(5, failAt(50, b, "operator"), "operator"));
        assertThatThrownBy(() -> positions.reduceByIndex(falling, bins, 0, failing))
                .hasMessage("operator at 5");
        assertThatThrownBy(() -> positions.map(i -> failAt(7, i, "map")).reduceByIndex(falling, bins, 0, failing))
                .hasMessage("operator at 5");
        assertThatThrownBy(() -> positions.reduceByIndex(positions.map(i -> i == 7 ? -1 : 0), bins, 0, failing))
                .hasMessage("operator at 5");
        assertThatThrownBy(() -> positions
                        .map(i -> failAt(7, i, "map"))
                        .reduceByIndex(positions.map(i -> i == 5 ? -1 : 0), bins, 0, Integer::sum))
                .hasMessageStartingWith("key -1");
    }

    @ParameterizedTest
    @MethodSource("sizes")
    void groupByThrowsThatOfItsKeysOrTheLowestOfSharedWork(int length, int bins) {
        PIntArray values = PArray.indices(length).map(i -> failAt(7, i, "value"));
        PIntArray keys = PArray.indices(length).map(i -> failAt(50, i, "key") & 15);
        assertThatThrownBy(() -> values.groupBy(keys, bins)).hasMessage("key at 50");
        assertThatThrownBy(() -> values.groupBy(PArray.indices(length).map(i -> i == 50 ? -1 : 0), bins))
                .hasMessageStartingWith("key -1");
        assertThatThrownBy(() -> values.groupBy(values.map(i -> failAt(5, i, "key") & 15), bins))
                .hasMessage("key at 5");
        assertThatThrownBy(() -> values.groupBy(values.map(i -> i == 5 ? -1 : 0), bins))
                .hasMessageStartingWith("key -1");
    }
}
