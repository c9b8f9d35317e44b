package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.Simd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    @Test
    void aRecordingShowsKernelsDecisionsAndJobs(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("pipelines.jfr");
        try (Recording recording = new Recording()) {
            recording.start();
            onGangOf(
                    2,
                    () -> PContext.current()
                            .withSimd(Simd.AUTO)
                            .run(() -> repeatUntil(() -> {
                                for (int call = 0; call < 20; call++) {
                                    PArray.range(0, 1_000_000)
                                            .map(x -> x * x >>> 3)
                                            .wrappingSum();
                                    PArray.range(0, 100_000)
                                            .map(x -> Long.toHexString(x).length())
                                            .sum();
                                }
                                return showsBothHot(eventsSoFar(recording, file));
                            })));
        }
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        assertThat(named(events, "JobShared")).isNotEmpty();
        assertThat(named(events, "KernelMade"))
                .allMatch(event -> event.getString("stages").contains("map"))
                .extracting(event -> event.getString("form"))
                .contains("scalar", "lifted");
        assertThat(named(events, "TierDecided"))
                .filteredOn(RecordingTest::isAboutHexStrings)
                .isNotEmpty()
                .noneMatch(event -> event.getBoolean("switched"));
    }

    private static boolean showsBothHot(List<RecordedEvent> events) {
        return named(events, "KernelMade").stream()
                        .anyMatch(event -> event.getString("form").equals("lifted"))
                && named(events, "TierDecided").stream().anyMatch(RecordingTest::isAboutHexStrings);
    }

    private static boolean isAboutHexStrings(RecordedEvent decision) {
        return decision.getString("reason").contains("toHexString");
    }

    private static List<RecordedEvent> eventsSoFar(Recording recording, Path file) {
        try {
            recording.dump(file);
            return RecordingFile.readAllEvents(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<RecordedEvent> named(List<RecordedEvent> events, String name) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("dev.parray." + name))
                .toList();
    }
}
