package dev.parray.spark;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PObjectArray;
import dev.parray.function.PBiConsumer;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;

/** What the local and the standalone tests both run. */
final class Jobs {
    static final String LOOPBACK = "127.0.0.1";

    private Jobs() {}

    static SparkConf configuration(String master) {
        return new SparkConf()
                .setMaster(master)
                .setAppName("parray-test")
                .set("spark.driver.host", LOOPBACK)
                .set("spark.driver.bindAddress", LOOPBACK)
                .set("spark.ui.enabled", "false");
    }

    /** New results, whose bits all depend on the order of their arithmetic or on positions. */
    static List<Deferred<?>> sensitive() {
        PDoubleArray wild = PArray.randomDoubles(3_000_001, 5).map(x -> (x - 0.5) / (x * x + 1e-12));
        double[] table = PArray.randomGaussians(100_000, 6).toArray();
        PDoubleArray weights = PArray.of(table).slice(0, 100).map(x -> x * x);
        return List.of(
                wild.deferred().sum(),
                wild.filter(x -> x > 0).deferred().argMax(),
                wild.deferred().reduce(1, (a, b) -> a * 0.999 + b),
                PArray.range(0, 500_000)
                        .mapToDouble(i -> table[(int) (i % table.length)] * i)
                        .deferred()
                        .average(),
                PArray.range(0, 50)
                        .mapToDouble(seed -> PArray.randomGaussians(100, seed)
                                .zipWith(weights, (x, weight) -> x * weight)
                                .sum())
                        .deferred()
                        .sum(),
                PArray.range(0, 20_000)
                        .flatMapToDouble(seed -> PArray.randomDoubles(seed % 100, seed))
                        .deferred()
                        .sum());
    }

    static Deferred<Set<String>> distinct(PObjectArray<String> labels) {
        return labels.deferred().collect((Supplier<Set<String>> & Serializable) HashSet::new, Set::add, (PBiConsumer<
                        Set<String>, Set<String>>)
                Set::addAll);
    }
}
