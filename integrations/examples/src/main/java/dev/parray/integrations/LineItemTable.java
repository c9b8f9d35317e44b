package dev.parray.integrations;

import static dev.parray.examples.arrays.TpchQueries.Q1_LAST_DAY;
import static dev.parray.examples.arrays.TpchQueries.Q6_FIRST_DAY;
import static dev.parray.examples.arrays.TpchQueries.Q6_LAST_DAY;

import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.PricingSummary;
import dev.parray.gang.Gang;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The same columns as {@link LineItems}, with the same types, in an in-memory DuckDB with the gang's thread count. */
final class LineItemTable implements AutoCloseable {
    private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
    private final PreparedStatement pricingSummary;
    private final PreparedStatement forecastRevenue;

    LineItemTable(LineItems items) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("SET threads = " + Gang.shared().threads());
            statement.execute("""
                    CREATE TABLE lineitem (
                        quantity DOUBLE NOT NULL, price DOUBLE NOT NULL, discount DOUBLE NOT NULL, tax DOUBLE NOT NULL,
                        shipdate INTEGER NOT NULL, returnflag TINYINT NOT NULL, linestatus TINYINT NOT NULL)""");
        }
        append(items);
        pricingSummary = duckDb.prepareStatement("""
                SELECT returnflag, linestatus, sum(quantity), sum(price), sum(price * (1 - discount)),
                    sum(price * (1 - discount) * (1 + tax)), sum(discount), count(*)
                FROM lineitem WHERE shipdate <= %s
                GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus""".formatted(Q1_LAST_DAY));
        forecastRevenue = duckDb.prepareStatement("""
                SELECT sum(price * discount) FROM lineitem
                WHERE shipdate BETWEEN %s AND %s AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24""".formatted(Q6_FIRST_DAY, Q6_LAST_DAY));
    }

    private void append(LineItems items) throws SQLException {
        try (DuckDBAppender appender = duckDb.unwrap(DuckDBConnection.class).createAppender("lineitem")) {
            for (int row = 0; row < items.count(); row++) {
                appender.beginRow()
                        .append(items.quantity()[row])
                        .append(items.price()[row])
                        .append(items.discount()[row])
                        .append(items.tax()[row])
                        .append(items.shipDate()[row])
                        .append(items.returnFlag()[row])
                        .append(items.lineStatus()[row])
                        .endRow();
            }
        }
    }

    List<PricingSummary.Group> pricingSummary() throws SQLException {
        List<PricingSummary.Group> groups = new ArrayList<>();
        try (ResultSet rows = pricingSummary.executeQuery()) {
            while (rows.next()) {
                groups.add(new PricingSummary.Group(
                        (char) rows.getByte(1),
                        (char) rows.getByte(2),
                        rows.getDouble(3),
                        rows.getDouble(4),
                        rows.getDouble(5),
                        rows.getDouble(6),
                        rows.getDouble(7),
                        rows.getLong(8)));
            }
        }
        return groups;
    }

    double forecastRevenue() throws SQLException {
        try (ResultSet rows = forecastRevenue.executeQuery()) {
            rows.next();
            return rows.getDouble(1);
        }
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
