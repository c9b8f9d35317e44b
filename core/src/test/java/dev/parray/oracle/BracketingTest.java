package dev.parray.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pins the oracle's own order with sums worked out on paper: 1e16 + 1 rounds to 1e16, but 1e16 + 2 is exact. */
class BracketingTest {
    @Test
    void aShortSumGoesLeftToRight() {
        assertThat(sumWithOnesAt(64, 1, 17)).isEqualTo(1e16);
    }

    @Test
    void aLongerSumAddsEachLaneFirst() {
        assertThat(sumWithOnesAt(65, 1, 17)).isEqualTo(1e16 + 2);
        assertThat(sumWithOnesAt(65, 16, 32)).isEqualTo(1e16);
    }

    @Test
    void lanesFoldInHalves() {
        assertThat(sumWithOnesAt(65, 1, 9)).isEqualTo(1e16 + 2);
        assertThat(sumWithOnesAt(65, 1, 2)).isEqualTo(1e16);
    }

    @Test
    void blocksMergeWithTheirNeighbours() {
        assertThat(sumWithOnesAt(4 * 4096, 2 * 4096, 3 * 4096)).isEqualTo(1e16 + 2);
        assertThat(sumWithOnesAt(4 * 4096, 4096, 2 * 4096)).isEqualTo(1e16);
    }

    private static double sumWithOnesAt(int length, int first, int second) {
        List<Double> positions = new ArrayList<>(Collections.nCopies(length, null));
        positions.set(0, 1e16);
        positions.set(first, 1.0);
        positions.set(second, 1.0);
        return Bracketing.sum(positions);
    }
}
