package dev.parray.examples.cli;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.examples.arrays.EventQuery;
import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.Muons;
import dev.parray.examples.arrays.PricingSummary;
import dev.parray.examples.arrays.TpchQueries;
import dev.parray.examples.arrays.WordCount;
import dev.parray.examples.input.Generated;
import dev.parray.examples.input.InputException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The drivers of the queries over tables, text and events. */
final class QueryCommands {
    private QueryCommands() {}

    @Command(name = "tpch", description = "Runs queries 1 and 6 of TPC-H over generated columns.")
    static final class Tpch extends Program {
        @Option(names = "--rows", description = "Rows of the table; 6000000 is scale factor 1.")
        int rows = 2_000_000;

        @Override
        void run() {
            LineItems items = Generated.lineItems(rows);
            print(
                    "Q1%nflag status %11s %17s %17s %17s %8s %10s %8s %9s",
                    "sum_qty",
                    "sum_base_price",
                    "sum_disc_price",
                    "sum_charge",
                    "avg_qty",
                    "avg_price",
                    "avg_disc",
                    "count");
            for (PricingSummary.Group group :
                    TpchQueries.pricingSummary(items).get().groups()) {
                long count = group.count();
                print(
                        "%-4c %-6c %11.0f %17.2f %17.2f %17.2f %8.2f %10.2f %8.4f %9d",
                        group.returnFlag(),
                        group.lineStatus(),
                        group.quantity(),
                        group.price(),
                        group.discountedPrice(),
                        group.charge(),
                        group.quantity() / count,
                        group.price() / count,
                        group.discount() / count,
                        count);
            }
            print("Q6%nrevenue %.2f", TpchQueries.forecastRevenue(items).get());
            explain("Q1", () -> TpchQueries.pricingSummary(items).explain());
            explain("Q6", () -> TpchQueries.forecastRevenue(items).explain());
        }
    }

    @Command(name = "wordcount", description = "Counts the lines, words and bytes of a mapped file.")
    static final class Words extends Program {
        @Parameters(arity = "0..1", paramLabel = "FILE", description = "Text in ASCII or UTF-8, of any size.")
        @Nullable
        Path file;

        @Option(names = "--bytes", description = "Length of the generated text.")
        int bytes = 50_000_000;

        @Override
        void run() {
            MemorySegment text = file == null ? MemorySegment.ofArray(Generated.text(bytes)) : map(file);
            WordCount count = WordCount.of(text);
            print("%d lines, %d words, %d bytes", count.lines(), count.words(), count.bytes());
            PIntArray all = PArray.ofBytes(text);
            explain("both counts", () -> PArray.explainTogether(WordCount.lineEnds(all), WordCount.wordStarts(all)));
        }

        private static MemorySegment map(Path file) {
            // A pipe would be mapped as empty.
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IllegalArgumentException(file + ": not a regular file, so it cannot be mapped");
            }
            try (FileChannel channel = FileChannel.open(file)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
            } catch (IOException failure) {
                throw new InputException(file, failure);
            }
        }
    }

    @Command(name = "events", description = "Prints the mass spectrum of muon pairs in generated collisions.")
    static final class Events extends Program {
        private static final int LONGEST_BAR = 50;

        @Option(names = "--events", description = "How many events to generate.")
        int events = 500_000;

        @Option(names = "--bins", description = "Bins of the histogram.")
        int bins = 20;

        @Override
        void run() {
            Muons muons = Generated.muons(events);
            PLongArray counts = EventQuery.spectrum(muons, bins);
            long tallest = Math.max(1, counts.max().orElseThrow());
            print(
                    "%d events, %d muons, %d pairs below %.0f GeV",
                    events, muons.charge().length, counts.sum(), EventQuery.GREATEST_MASS);
            for (int bin = 0; bin < bins; bin++) {
                String bar = "#".repeat((int) (counts.get(bin) * LONGEST_BAR / tallest));
                print("from %6.2f GeV %9d %s", EventQuery.GREATEST_MASS * bin / bins, counts.get(bin), bar);
            }
            explain("the masses", () -> EventQuery.pairMasses(muons).explain());
        }
    }
}
