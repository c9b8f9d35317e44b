package dev.parray.integrations;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.exp;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.randn;

import dev.parray.function.PBiFunction;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/**
 * The estimates of {@link MonteCarlo} in Spark's own APIs, with their own random numbers. The RDD forms are one plain
 * loop for each core, since an RDD element for each sample is many times slower.
 */
final class PlainSpark {
    private PlainSpark() {}

    static double piByRdd(SparkSession spark, long points) {
        return 4
                * mean(spark, points, (random, count) -> {
                    long inside = 0;
                    for (long i = 0, end = count; i < end; i++) {
                        double x = random.nextDouble();
                        double y = random.nextDouble();
                        // The sign bit: a branch here would be mispredicted often.
                        inside += Double.doubleToRawLongBits(x * x + y * y - 1) >>> 63;
                    }
                    return (double) inside;
                });
    }

    static double callPriceByRdd(SparkSession spark, long paths) {
        return MonteCarlo.discounted(mean(spark, paths, (random, count) -> {
            double sum = 0;
            for (long i = 0, end = count; i < end; i++) {
                sum += MonteCarlo.payoff(random.nextGaussian());
            }
            return sum;
        }));
    }

    private static double mean(SparkSession spark, long samples, PBiFunction<SplittableRandom, Long, Double> sumOf) {
        int parts = spark.sparkContext().defaultParallelism();
        List<Integer> seeds = IntStream.range(0, parts).boxed().toList();
        double sum = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(seeds, parts)
                .map(seed -> sumOf.apply(new SplittableRandom(seed), (samples + seed) / parts))
                .reduce(Double::sum);
        return sum / (double) samples;
    }

    static double piByDataset(SparkSession spark, long points) {
        long inside = spark.range(points)
                .select(rand(1).as("x"), rand(1_000_000).as("y"))
                .filter("x * x + y * y < 1")
                .count();
        return 4.0 * (double) inside / (double) points;
    }

    static double callPriceByDataset(SparkSession spark, long paths) {
        Column price = exp(randn(3).multiply(MonteCarlo.VOLATILITY).plus(MonteCarlo.DRIFT))
                .multiply(MonteCarlo.SPOT);
        return MonteCarlo.discounted(spark.range(paths)
                .select(greatest(lit(0.0), price.minus(MonteCarlo.STRIKE)).as("payoff"))
                .agg(avg("payoff"))
                .first()
                .getDouble(0));
    }
}
