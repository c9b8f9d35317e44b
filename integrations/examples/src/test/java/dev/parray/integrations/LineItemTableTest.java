package dev.parray.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.TpchQueries;
import dev.parray.examples.input.Generated;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class LineItemTableTest {
    @Test
    void duckDbAgreesOnBothQueries() throws SQLException {
        LineItems items = Generated.lineItems(200_000);
        try (LineItemTable table = new LineItemTable(items)) {
            assertThat(table.pricingSummary())
                    .hasSizeGreaterThan(1)
                    .usingRecursiveComparison()
                    .withEqualsForType((x, y) -> Math.abs(x - y) <= 1e-9 * Math.abs(y), Double.class)
                    .isEqualTo(TpchQueries.pricingSummary(items).get().groups());
            assertThat(table.forecastRevenue())
                    .isPositive()
                    .isCloseTo(TpchQueries.forecastRevenue(items).get(), withinPercentage(1e-7));
        }
    }
}
