package dev.parray.benchmarks.nested;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The sparse matrix-vector product on each shape of rows. n counts the entries. */
public final class SparseSuite implements Suite {
    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (RowShape shape : RowShape.values()) {
            cases.add(random("nested indices", shape, SparseProduct::nestedIndices));
        }
        cases.add(random("gather and zip", RowShape.POWER_LAW, SparseProduct::gatherAndZip));
        cases.add(random("segmented products", RowShape.POWER_LAW, SparseProduct::segmentedProducts));
        return cases;
    }

    private static Case random(String form, RowShape shape, Function<SparseProduct, Trial> trial) {
        return Case.of(form + ": " + shape, n -> trial.apply(SparseProduct.random(shape, n)))
                .at(NestedSuite.ELEMENTS);
    }
}
