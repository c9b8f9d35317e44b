package dev.parray.benchmarks.untuned;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Case.LARGE;
import static dev.parray.benchmarks.harness.Peer.PARALLEL_STREAM;
import static dev.parray.benchmarks.harness.Peer.PARRAY;
import static dev.parray.benchmarks.harness.Peer.STREAM;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;
import java.util.Set;

/** Twenty pipelines that played no part in designing the library, beside streams and native code. */
public final class UntunedSuite implements Suite {
    /** Ten times {@link Case#HUGE}. Its inputs take seconds to make, so only a few cases run at this size. */
    private static final int VAST = 160_000_000;

    private static final Set<String> AT_VAST_SIZE = Set.of("rare_squares", "clamp", "generated_hashes", "row_norms");

    private static final Peer WITHOUT_VECTORS =
            PARRAY.named("PArray, no vector module").withoutVectorModule().warmingUp(400);
    private static final Peer BUSY =
            PARRAY.named("PArray, busy JVM").withOption("-D" + OtherPipelines.PROPERTY + "=true");

    @Override
    public List<Case> cases() {
        return Pipeline.all().stream()
                .map(pipeline -> {
                    Case job =
                            Case.of(pipeline.title(), n -> trial(pipeline, n)).moving(pipeline.bytesPerElement());
                    return AT_VAST_SIZE.contains(pipeline.key())
                            ? job.at(10, 1_000, LARGE, HUGE, VAST)
                            : job.at(10, 1_000, LARGE, HUGE);
                })
                .toList();
    }

    @Override
    public boolean hasChart() {
        return true;
    }

    private static Trial trial(Pipeline pipeline, int n) {
        if (Boolean.getBoolean(OtherPipelines.PROPERTY)) {
            OtherPipelines.run();
        }
        Pipeline.Ways ways = pipeline.setUp().apply(n);
        Trial trial = new Trial().add(PARRAY, ways.parray());
        if (n < LARGE) {
            return trial.add(STREAM, () -> ways.stream().apply(false));
        }
        trial.add(PARALLEL_STREAM, () -> ways.stream().apply(true))
                .add(WITHOUT_VECTORS, ways.parray())
                .add(BUSY, ways.parray())
                .onlyIf(n == LARGE, WITHOUT_VECTORS, BUSY);
        for (NativePeer peer : NativePeer.values()) {
            peer.enter(trial, pipeline.key(), n);
        }
        return trial;
    }
}
