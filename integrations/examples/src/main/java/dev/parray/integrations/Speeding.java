package dev.parray.integrations;

import dev.parray.PDoubleArray;
import dev.parray.PNested;
import dev.parray.arrow.ArrowColumn;
import dev.parray.arrow.ArrowView;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/**
 * A nested query on a Parquet file. Each trip has a list of speeds, and its penalty is the sum of the squares by which
 * they exceed the limit. The query finds the worst penalty. DuckDB decodes the file and exports it as Arrow batches.
 */
public final class Speeding {
    static final ArrowColumn<PNested<PDoubleArray>> SPEEDS = ArrowColumn.DOUBLES.lists();
    private static final double LIMIT = 100;
    private static final int TRIPS_PER_BATCH = 8192;

    private Speeding() {}

    /** The query. */
    public static double worstPenalty(PNested<PDoubleArray> trips) {
        return trips.mapToDouble(speeds -> speeds.filter(speed -> speed > LIMIT)
                        .map(speed -> (speed - LIMIT) * (speed - LIMIT))
                        .sum())
                .max()
                .orElse(0);
    }

    /** The query on each batch of a table or a file, in place, so the file may be larger than memory. */
    public static double worstPenalty(Connection duckDb, String source) throws SQLException, IOException {
        return export(duckDb, source, batches -> {
            double worst = 0;
            while (batches.loadNextBatch()) {
                try (ArrowView<PNested<PDoubleArray>> trips =
                        SPEEDS.view(batches.getVectorSchemaRoot().getVector("speeds"))) {
                    worst = Math.max(worst, worstPenalty(trips.array()));
                }
            }
            return worst;
        });
    }

    /** The same query in DuckDB's SQL. */
    public static double worstPenaltyInSql(Connection duckDb, String source) throws SQLException {
        String penalty = "list_sum([(speed - 100) * (speed - 100) FOR speed IN speeds IF speed > 100])";
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery("SELECT max(" + penalty + ") FROM " + source)) {
            result.next();
            return result.getDouble(1);
        }
    }

    /** What to do with the batches of a query. */
    interface Consumer<T> {
        T read(ArrowReader batches) throws IOException;
    }

    static <T> T export(Connection duckDb, String source, Consumer<T> consumer) throws SQLException, IOException {
        try (BufferAllocator allocator = new RootAllocator();
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery("SELECT speeds FROM " + source);
                ArrowReader batches = (ArrowReader)
                        result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, TRIPS_PER_BATCH)) {
            return consumer.read(batches);
        }
    }

    /** Writes made-up trips of 0 to 99 speeds each, and returns the file as SQL names it. */
    public static String writeTrips(Connection duckDb, Path file, int trips) throws SQLException {
        String source = quoted(file);
        String speeds = "[(hash(trip * 100 + i) % 1400) / 10 FOR i IN range((hash(trip) % 100)::BIGINT)]";
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT " + speeds + " AS speeds FROM range(" + trips + ") trips(trip)) TO "
                    + source + " (FORMAT parquet, ROW_GROUP_SIZE 16384)");
        }
        return source;
    }

    private static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    /** An in-memory database that streams its results. */
    public static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
    }
}
