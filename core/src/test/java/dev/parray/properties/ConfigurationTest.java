package dev.parray.properties;

import static dev.parray.Threads.onGangOf;
import static dev.parray.properties.Configuration.CHANGING_TIERS_ON_3;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.gang.Gang;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The properties prove little under {@link Configuration#CHANGING_TIERS_ON_3} unless it does what its name says. */
class ConfigurationTest {
    private static final long N = 1_000_000;
    private static final long SUM = N * (N - 1) / 2;

    /** On one thread, since others could finish the call while one is lifting. A kernel is made when it is first run. */
    @Test
    void oneLongCallRunsEveryKernelAndSwitches(@TempDir Path folder) throws IOException {
        PLongArray tripled = PArray.range(0, N).map(x -> 3 * x);
        Path file = folder.resolve("kernels.jfr");
        try (Recording recording = new Recording()) {
            recording.start();
            CHANGING_TIERS_ON_3.call(() -> {
                onGangOf(1, () -> assertThat(tripled.sum()).isEqualTo(3 * SUM));
                return assertThat(hasSwitched(tripled)).isTrue();
            });
            recording.dump(file);
        }
        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("dev.parray.KernelMade"))
                .extracting(event -> event.getString("form"))
                .contains("scalar", "check", "lifted");
    }

    @Test
    void longCallsAreSharedBeforeDuringAndAfterTheTrial() {
        PLongArray doubled = PArray.range(0, N).map(x -> 2 * x);
        repeatUntil(() -> CHANGING_TIERS_ON_3.call(() -> sumIsSharedAndSwitched(doubled)));
        for (int call = 0; call < 20; call++) {
            assertThat(CHANGING_TIERS_ON_3.call(() -> sumIsSharedAndSwitched(doubled)))
                    .isTrue();
        }
    }

    private static boolean sumIsSharedAndSwitched(PLongArray doubled) {
        Gang gang = PContext.current().gang();
        long before = gang.synchronisations();
        assertThat(doubled.sum()).isEqualTo(2 * SUM);
        assertThat(gang.synchronisations()).isGreaterThan(before);
        return hasSwitched(doubled);
    }

    private static boolean hasSwitched(PLongArray array) {
        return array.deferred().sum().explain().toString().contains("in use");
    }
}
