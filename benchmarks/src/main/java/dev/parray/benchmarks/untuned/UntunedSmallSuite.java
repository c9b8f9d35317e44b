package dev.parray.benchmarks.untuned;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Suite;
import java.util.List;

/** The untuned pipelines where the cost of a call matters most, beside a sequential stream. */
public final class UntunedSmallSuite implements Suite {
    @Override
    public List<Case> cases() {
        return Pipeline.cases(UntunedSuite::trial, 10, 100, 1_000);
    }

    @Override
    public Layout layout() {
        return Layout.SIZES_ACROSS;
    }
}
