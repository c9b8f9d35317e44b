package dev.parray.benchmarks.untuned;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Case.LARGE;
import static dev.parray.benchmarks.harness.Peer.HAND_SIMD;
import static dev.parray.benchmarks.harness.Peer.PARALLEL_STREAM;
import static dev.parray.benchmarks.harness.Peer.PARRAY;
import static dev.parray.benchmarks.harness.Peer.STREAM;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;

/**
 * Twenty pipelines beside streams, native code and the Vector API. They played no part in the design, but their worst
 * gaps have led to changes in general mechanisms.
 */
public final class UntunedSuite implements Suite {
    private static final int VAST = 10 * HUGE;

    private static final Peer WITHOUT_VECTORS =
            PARRAY.named("PArray, no vector module").withoutVectorModule();
    private static final Peer BUSY = PARRAY.named("PArray, busy JVM");

    @Override
    public List<Case> cases() {
        return Pipeline.cases(UntunedSuite::trial, LARGE, HUGE, VAST);
    }

    @Override
    public Layout layout() {
        return Layout.TABLE_PER_SIZE;
    }

    @Override
    public List<Comparison> comparisons() {
        return List.of(new Comparison(BUSY, PARRAY), new Comparison(WITHOUT_VECTORS, PARALLEL_STREAM));
    }

    static Trial trial(Pipeline pipeline, int n) {
        Trial trial = new Trial()
                .in(pipeline.heap(n))
                .weighingSubject(n >= HUGE)
                .addWithSetUp(PARRAY, () -> pipeline.at(n).parray());
        if (n < LARGE) {
            return trial.addWithSetUp(STREAM, () -> pipeline.at(n).stream(false));
        }
        trial.addWithSetUp(PARALLEL_STREAM, () -> pipeline.at(n).stream(true));
        for (NativePeer peer : NativePeer.values()) {
            peer.enter(trial, pipeline.key(), n);
        }
        return trial.addWithSetUp(HAND_SIMD, () -> pipeline.at(n).handWritten())
                .addWithSetUp(BUSY, () -> {
                    OtherPipelines.run();
                    return pipeline.at(n).parray();
                })
                .addWithSetUp(WITHOUT_VECTORS, () -> pipeline.at(n).parray())
                .onlyIf(n < VAST, HAND_SIMD)
                .onlyIf(n < HUGE, BUSY, WITHOUT_VECTORS);
    }
}
