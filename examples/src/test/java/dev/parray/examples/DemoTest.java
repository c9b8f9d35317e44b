package dev.parray.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoTest {
    private static final long ANSWER = 9_000_000L * 9_000_001 / 2 + 1;

    @Test
    void fusionHalvesTheSynchronisationPoints() {
        assertThat(Demo.materialised()).isEqualTo(new Demo.Counted(ANSWER, 4));
        assertThat(Demo.fused()).isEqualTo(new Demo.Counted(ANSWER, 2));
    }
}
