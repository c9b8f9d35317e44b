package dev.parray.integrations;

import dev.parray.PContext;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Whole Monte Carlo jobs on Spark in local mode, scheduling included. */
public final class SparkSuite implements Suite {
    private static final int WARM_UP_MILLIS = 6_000;
    private static final Peer PARRAY = Peers.withAccess(Peer.PARRAY, WARM_UP_MILLIS);
    private static final Peer FAST_MATH = PARRAY.named("PArray, fast math");
    private static final Peer RDD = Peers.withAccess(Peer.rival("RDD of plain loops"), WARM_UP_MILLIS);
    private static final Peer DATASET = Peers.withAccess(Peer.rival("Dataset"), WARM_UP_MILLIS);

    /** Starts on first use, so only in the forks. */
    private static final class Local {
        static final SparkSession SPARK = MonteCarlo.localSpark();
    }

    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("estimate of pi", SparkSuite::pi).at(400_000_000),
                Case.of("price of a call", SparkSuite::callPrice).at(100_000_000));
    }

    private static Trial pi(int points) {
        return new Trial()
                .add(PARRAY, () -> MonteCarlo.pi(Local.SPARK, points))
                .add(RDD, () -> PlainSpark.piByRdd(Local.SPARK, points))
                .add(DATASET, () -> PlainSpark.piByDataset(Local.SPARK, points));
    }

    private static Trial callPrice(int paths) {
        PContext fastMath = PContext.current().withFastMath(true);
        return new Trial()
                .add(PARRAY, () -> MonteCarlo.callPrice(Local.SPARK, paths))
                .add(FAST_MATH, () -> (double) fastMath.call(() -> MonteCarlo.callPrice(Local.SPARK, paths)))
                .add(RDD, () -> PlainSpark.callPriceByRdd(Local.SPARK, paths))
                .add(DATASET, () -> PlainSpark.callPriceByDataset(Local.SPARK, paths));
    }
}
