package dev.parray.integrations;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.spark.PSpark;
import org.apache.spark.sql.SparkSession;

/** Two Monte Carlo estimates on a Spark cluster. Each gives the same bits on any cluster, and on none. */
public final class MonteCarlo {
    static final double STRIKE = 105;
    static final double SPOT = 100;
    static final double RATE = 0.03;
    static final double VOLATILITY = 0.2;
    static final double DRIFT = RATE - VOLATILITY * VOLATILITY / 2;

    private MonteCarlo() {}

    /** Four times the share of random points in the unit square that lie within the unit circle. */
    public static double pi(SparkSession spark, long points) {
        PDoubleArray inside = PArray.randomDoubles(points, 1)
                .zipWith(PArray.randomDoubles(points, 2), (x, y) -> x * x + y * y)
                .filter(square -> square < 1);
        return 4.0
                * (double)
                        PSpark.evaluate(spark.sparkContext(), inside.deferred().count())
                / (double) points;
    }

    /** The price of a European call that expires in a year: its mean payoff over random paths, discounted. */
    public static double callPrice(SparkSession spark, long paths) {
        PDoubleArray payoffs = PArray.randomGaussians(paths, 3).map(shock -> payoff(shock));
        return discounted(
                PSpark.evaluate(spark.sparkContext(), payoffs.deferred().sum()) / (double) paths);
    }

    static double payoff(double shock) {
        return Math.max(0, SPOT * Math.exp(DRIFT + VOLATILITY * shock) - STRIKE);
    }

    static double discounted(double amount) {
        return amount * Math.exp(-RATE);
    }

    /** Spark in this JVM, on all its cores and on the loopback address. */
    static SparkSession localSpark() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate();
    }
}
