package dev.parray.fusion.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void theSimdPropertyIsReadInAnyCase() {
        assertThat(Settings.parseSimd("off")).isEqualTo(SimdMode.OFF);
        assertThat(Settings.parseSimd(" Eager")).isEqualTo(SimdMode.EAGER);
    }

    @Test
    void aMalformedSimdPropertyIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.parseSimd("fast"))
                .withMessageContainingAll("parray.simd", "\"fast\"", "auto, off or eager");
    }
}
