package dev.parray.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.parray.Simd;
import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void theSimdPropertyIsReadInAnyCase() {
        assertThat(Settings.parseSimd("off")).isEqualTo(Simd.OFF);
        assertThat(Settings.parseSimd(" Eager")).isEqualTo(Simd.EAGER);
    }

    @Test
    void aMalformedSimdPropertyIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.parseSimd("fast"))
                .withMessageContainingAll("parray.simd", "\"fast\"", "auto, off or eager");
    }
}
