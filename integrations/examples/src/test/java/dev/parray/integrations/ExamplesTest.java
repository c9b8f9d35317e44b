package dev.parray.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PNested;
import dev.parray.arrow.ArrowColumn;
import dev.parray.arrow.ArrowVectors;
import dev.parray.arrow.ArrowView;
import dev.parray.function.PBiConsumer;
import dev.parray.spark.PSpark;
import dev.parray.spark.SparkColumn;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples, their benchmarks' peers, and the snippets of the manual. */
class ExamplesTest {
    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = MonteCarlo.localSpark();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void theNestedQueryAgreesWithSql(@TempDir Path folder) throws SQLException, IOException {
        try (Connection duckDb = Speeding.connect()) {
            String file = Speeding.writeTrips(duckDb, folder.resolve("trips.parquet"), 20_000);
            PNested<PDoubleArray> trips =
                    Speeding.export(duckDb, file, batches -> Speeding.SPEEDS.read(batches, "speeds"));
            assertThat(trips.count()).isEqualTo(20_000);
            assertThat(Speeding.worstPenalty(duckDb, file))
                    .isPositive()
                    .isEqualTo(Speeding.worstPenalty(trips))
                    .isCloseTo(Speeding.worstPenaltyInSql(duckDb, file), withinPercentage(1e-9));
        }
    }

    @Test
    void everyFormOfAnEstimateIsNearTheTrueValue() {
        int samples = 2_000_000;
        double blackScholes = 7.128;
        assertThat(List.of(
                        MonteCarlo.pi(spark, samples),
                        PlainSpark.piByRdd(spark, samples),
                        PlainSpark.piByDataset(spark, samples)))
                .allSatisfy(pi -> assertThat(pi).isCloseTo(Math.PI, within(0.006)));
        assertThat(List.of(
                        MonteCarlo.callPrice(spark, samples),
                        PlainSpark.callPriceByRdd(spark, samples),
                        PlainSpark.callPriceByDataset(spark, samples)))
                .allSatisfy(price -> assertThat(price).isCloseTo(blackScholes, within(0.045)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"arrow.md", "spark.md"})
    void theManualsSnippetsAreTheOnesBelow(String page) throws IOException {
        String source =
                withoutSpace(Files.readString(Path.of("src/test/java/dev/parray/integrations/ExamplesTest.java")));
        List<String> snippets = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs", page)))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(snippets).isNotEmpty().allMatch(snippet -> source.contains(withoutSpace(snippet)));
    }

    private static String withoutSpace(String code) {
        return code.replaceAll("\\s", "");
    }

    @Test
    void arrowSnippets(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("trips.arrow");
        PNested<PDoubleArray> written = PArray.ofRows(new double[][] {{1, 2}, {}, {4}});
        try (BufferAllocator allocator = new RootAllocator();
                ListVector vector = ArrowVectors.of("speeds", written, allocator);
                VectorSchemaRoot batch = VectorSchemaRoot.of(vector)) {
            try (var writer = new ArrowFileWriter(batch, null, Channels.newChannel(Files.newOutputStream(file)))) {
                writer.writeBatch();
            }

            PNested<PDoubleArray> trips =
                    ArrowColumn.DOUBLES.lists().droppingNulls().readFile(file, "speeds");
            double[] totals = trips.mapToDouble(speeds -> speeds.sum()).toArray();

            assertThat(totals).containsExactly(3, 0, 4);

            double total;
            try (ArrowView<PNested<PDoubleArray>> view =
                    ArrowColumn.DOUBLES.lists().view(vector)) {
                total = view.array().flatten().sum();
            }

            assertThat(total).isEqualTo(7);

            Float8Vector sums = ArrowVectors.of("total", trips.mapToDouble(speeds -> speeds.sum()), allocator);

            try (sums) {
                assertThat(sums).hasToString("[3.0, 0.0, 4.0]");
            }
        }
    }

    @Test
    void sparkSnippets() {
        long n = 100_000;

        PDoubleArray squares = PArray.randomGaussians(n, 42).map(x -> x * x);
        double sum = PSpark.evaluate(spark.sparkContext(), squares.deferred().sum());

        assertThat(sum).isEqualTo(squares.sum());

        Deferred<long[]> tally = PArray.randomLongs(n, 7)
                .deferred()
                .collect(
                        (Supplier<long[]> & Serializable) () -> new long[2],
                        (counts, x) -> counts[(int) (x & 1)]++,
                        (PBiConsumer<long[], long[]>) (left, right) -> {
                            left[0] += right[0];
                            left[1] += right[1];
                        });
        long[] evenAndOdd = PSpark.evaluate(spark.sparkContext(), tally);

        long odd = PArray.randomLongs(n, 7).map(x -> x & 1).sum();
        assertThat(evenAndOdd).containsExactly(n - odd, odd);
        Dataset<Row> trips = spark.range(4).selectExpr("array(double(id), 1d) as speeds");

        Optional<Double> longest = SparkColumn.DOUBLES
                .arrays()
                .reducePartitions(
                        trips,
                        "speeds",
                        rows -> rows.mapToDouble(row -> row.sum()).max().orElse(0),
                        Math::max);

        assertThat(longest).hasValue(4.0);
    }
}
