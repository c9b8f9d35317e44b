package dev.parray.fusion.jit.lift;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class LongProductsTest {
    private interface Action extends IntConsumer, Serializable {}

    @Test
    void onlyABodyWithNoLongProductAndNoCallIsCleared() {
        int[] ints = new int[1];
        long[] longs = new long[1];
        assertThat(LongProducts.areRuledOut((Action) i -> ints[i] *= 3)).isTrue();
        assertThat(LongProducts.areRuledOut((Action) i -> longs[i] *= longs[i] & -2L))
                .isFalse();
        assertThat(LongProducts.areRuledOut((Action) i -> longs[i] = Math.abs(longs[i])))
                .isFalse();
        assertThat(LongProducts.areRuledOut((Action) new BitSet()::set)).isFalse();
        assertThat(LongProducts.areRuledOut((IntConsumer) i -> ints[i]++)).isFalse();
    }
}
