package dev.parray.benchmarks.gang;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;
import java.util.function.LongSupplier;

/** The gang beside one thread from 1 to 10 million elements, most closely where sharing begins. */
public final class SweepSuite implements Suite {
    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("sum of even squares", n -> trial(Sums.lifted(n)))
                        .at(1, 1_000, 10_000, 30_000, 100_000, 1_000_000, 10_000_000),
                Case.of("sum of an opaque function", n -> trial(Sums.opaque(n))).at(3_000, 10_000, 30_000, 100_000));
    }

    private static Trial trial(LongSupplier sum) {
        return new Trial().add(Sums.GANG, sum).add(Sums.ONE_THREAD, sum);
    }
}
