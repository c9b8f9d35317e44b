package dev.parray.benchmarks.algebra;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Case.LARGE;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Every flat operation and kind of source. */
public final class FlatAlgebraSuite implements Suite {
    /** A parallel stream, or the parallel method of {@link Arrays} where there is one. */
    static final Peer JDK = Peer.rival("JDK parallel").warmingUp(300);

    @Override
    public List<Case> cases() {
        return Stream.of(SourceCases.all(), LazyCases.all(), TerminalCases.all(), StoredCases.all())
                .flatMap(List::stream)
                .map(job -> job.at(1_000, LARGE, HUGE))
                .toList();
    }
}
