package dev.parray.integrations;

import static dev.parray.integrations.Peers.unchecked;

import dev.parray.PDoubleArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;

/** The query of {@link Speeding} beside DuckDB's SQL. The size is the number of trips, of about 50 speeds each. */
public final class ArrowSuite implements Suite {
    private static final Peer PARRAY = Peers.withAccess(Peer.PARRAY, 4_000);
    private static final Peer DUCKDB = Peers.withAccess(Peer.rival("DuckDB SQL"), 1_000);

    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("nested query, data in memory", trips -> unchecked(() -> inMemory(trips)))
                        .at(200_000),
                Case.of("nested query, from a Parquet file", trips -> unchecked(() -> fromFile(trips)))
                        .at(200_000));
    }

    private static Trial inMemory(int count) throws SQLException, IOException {
        Connection duckDb = Speeding.connect();
        try (Statement statement = duckDb.createStatement()) {
            // Row groups are DuckDB's unit of parallel work, and uncompressed ones are its quickest to scan.
            statement.execute("ATTACH ':memory:' AS loaded (ROW_GROUP_SIZE 16384)");
            statement.execute("CREATE TABLE loaded.trips AS FROM " + newFile(duckDb, count));
        }
        PNested<PDoubleArray> trips =
                Speeding.export(duckDb, "loaded.trips", batches -> Speeding.SPEEDS.read(batches, "speeds"));
        return new Trial()
                .add(PARRAY, () -> Speeding.worstPenalty(trips))
                .add(DUCKDB, timed(() -> Speeding.worstPenaltyInSql(duckDb, "loaded.trips")));
    }

    private static Trial fromFile(int count) throws SQLException, IOException {
        Connection duckDb = Speeding.connect();
        String file = newFile(duckDb, count);
        return new Trial()
                .add(PARRAY, timed(() -> Speeding.worstPenalty(duckDb, file)))
                .add(DUCKDB, timed(() -> Speeding.worstPenaltyInSql(duckDb, file)));
    }

    private static String newFile(Connection duckDb, int trips) throws SQLException, IOException {
        Path file = Files.createTempFile("trips", ".parquet");
        file.toFile().deleteOnExit();
        return Speeding.writeTrips(duckDb, file, trips);
    }

    private static DoubleSupplier timed(Callable<Double> query) {
        return () -> unchecked(query);
    }
}
