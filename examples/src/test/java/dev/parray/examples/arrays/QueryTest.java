package dev.parray.examples.arrays;

import static dev.parray.examples.Contexts.inEveryContext;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.parray.examples.input.Generated;
import java.lang.foreign.MemorySegment;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    private final LineItems items = Generated.lineItems(10_000);

    @Test
    void query1AgreesWithAMapOfGroups() {
        Map<String, double[]> expected = new TreeMap<>();
        for (int row = 0; row < items.count(); row++) {
            if (!shipDate(row).isAfter(LocalDate.of(1998, 12, 1).minusDays(90))) {
                double net = items.price()[row] - items.price()[row] * items.discount()[row];
                double[] terms = {
                    items.quantity()[row],
                    items.price()[row],
                    net,
                    net + net * items.tax()[row],
                    items.discount()[row],
                    1
                };
                double[] sums = expected.computeIfAbsent(
                        "" + (char) items.returnFlag()[row] + (char) items.lineStatus()[row], _ -> new double[6]);
                Arrays.setAll(sums, i -> sums[i] + terms[i]);
            }
        }

        List<PricingSummary.Group> groups =
                inEveryContext(() -> TpchQueries.pricingSummary(items).get().groups());

        assertThat(groups)
                .map(group -> "" + group.returnFlag() + group.lineStatus())
                .containsExactly("AF", "NF", "NO", "RF");
        for (PricingSummary.Group group : groups) {
            assertThat(new double[] {
                        group.quantity(),
                        group.price(),
                        group.discountedPrice(),
                        group.charge(),
                        group.discount(),
                        (double) group.count()
                    })
                    .containsExactly(expected.get("" + group.returnFlag() + group.lineStatus()), within(1e-4));
        }
    }

    @Test
    void query6AgreesWithWholeCents() {
        long hundredthsOfCents = 0;
        for (int row = 0; row < items.count(); row++) {
            long percent = Math.round(100 * items.discount()[row]);
            if (shipDate(row).getYear() == 1994 && Math.abs(percent - 6) <= 1 && items.quantity()[row] < 24) {
                hundredthsOfCents += Math.round(100 * items.price()[row]) * percent;
            }
        }

        assertThat(inEveryContext(() -> TpchQueries.forecastRevenue(items).get()))
                .isPositive()
                .isCloseTo(hundredthsOfCents / 1e4, within(1e-6));
    }

    static Stream<String> texts() {
        return Stream.of(
                "",
                " ",
                "a",
                "one two\n",
                "\r\n\ttab\u000Bbed\f  caf\u00e9 \u4e16\u754c",
                new String(Generated.text(20_011), UTF_8));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("texts")
    void wordCountAgreesWithATokenizer(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        long lines = text.length() - text.replace("\n", "").length();

        assertThat(inEveryContext(() -> WordCount.of(MemorySegment.ofArray(bytes))))
                .isEqualTo(
                        new WordCount(lines, new StringTokenizer(text, " \t\n\u000B\f\r").countTokens(), bytes.length));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1_500})
    void theEventQueryAgreesWithTryingEveryPair(int events) {
        Muons muons = Generated.muons(events);
        long[] expected = new long[25];
        for (int event = 0; event < events; event++) {
            for (int a = muons.offsets()[event]; a < muons.offsets()[event + 1]; a++) {
                for (int b = muons.offsets()[event]; b < a; b++) {
                    double slower = Math.min(
                            Math.hypot(muons.px()[a], muons.py()[a]), Math.hypot(muons.px()[b], muons.py()[b]));
                    double momenta = muons.px()[a] * muons.px()[b]
                            + muons.py()[a] * muons.py()[b]
                            + muons.pz()[a] * muons.pz()[b];
                    double mass = Math.sqrt(2 * (0.106 * 0.106 + muons.energy()[a] * muons.energy()[b] - momenta));
                    if (slower > 20 && muons.charge()[a] != muons.charge()[b] && mass < 200) {
                        expected[(int) (mass / 8)]++;
                    }
                }
            }
        }

        assertThat(inEveryContext(() -> EventQuery.spectrum(muons, 25).toArray()))
                .isEqualTo(expected);
    }

    private LocalDate shipDate(int row) {
        return LocalDate.ofEpochDay(items.shipDate()[row]);
    }
}
