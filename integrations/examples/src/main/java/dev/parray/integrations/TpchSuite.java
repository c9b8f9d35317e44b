package dev.parray.integrations;

import static dev.parray.integrations.Peers.unchecked;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.TpchQueries;
import dev.parray.examples.input.Generated;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** {@link TpchQueries} beside DuckDB's prepared statements. Six million rows are TPC-H's scale factor 1. */
public final class TpchSuite implements Suite {
    private static final Peer PARRAY = Peer.PARRAY.warmingUp(3_000);
    private static final Peer DUCKDB = Peers.withAccess(Peer.reference("DuckDB"), 600);

    private interface Query {
        Object run(LineItemTable table) throws SQLException;
    }

    @Override
    public List<Case> cases() {
        return List.of(
                query(
                        "TPC-H Q1",
                        items -> TpchQueries.pricingSummary(items).get().groups(),
                        LineItemTable::pricingSummary),
                query("TPC-H Q6", items -> TpchQueries.forecastRevenue(items).get(), LineItemTable::forecastRevenue));
    }

    private static Case query(String name, Function<LineItems, ?> parray, Query sql) {
        return Case.of(
                        name,
                        rows -> new Trial()
                                .addWithSetUp(PARRAY, () -> {
                                    LineItems items = Generated.lineItems(rows);
                                    return () -> parray.apply(items);
                                })
                                .addWithSetUp(DUCKDB, () -> {
                                    LineItemTable table = unchecked(() -> new LineItemTable(Generated.lineItems(rows)));
                                    return () -> unchecked(() -> sql.run(table));
                                }))
                .at(1_000_000, 6_000_000);
    }
}
