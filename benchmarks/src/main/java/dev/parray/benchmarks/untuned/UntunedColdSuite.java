package dev.parray.benchmarks.untuned;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;

/** The first call of each untuned pipeline, in a JVM where JMH has already used lambdas and streams. */
public final class UntunedColdSuite implements Suite {
    @Override
    public List<Case> cases() {
        return Pipeline.all().stream()
                .map(pipeline -> Case.of(
                                pipeline.title(), n -> trial(pipeline.setUp().apply(n)))
                        .at(Case.HUGE))
                .toList();
    }

    private static Trial trial(Pipeline.Ways ways) {
        return new Trial()
                .add(Peer.PARRAY.warmingUp(0), ways.parray())
                .add(Peer.PARALLEL_STREAM.warmingUp(0), () -> ways.stream().apply(true));
    }
}
