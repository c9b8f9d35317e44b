package dev.parray.benchmarks.untuned;

import static dev.parray.benchmarks.untuned.Pipeline.filling;
import static dev.parray.benchmarks.untuned.Pipeline.indices;
import static dev.parray.benchmarks.untuned.Pipeline.mode;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.nested.RowShape;
import dev.parray.benchmarks.pipelines.HandWritten;
import dev.parray.benchmarks.untuned.Pipeline.Ways;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** The jobs over ints and longs. */
final class IntegerPipelines {
    private IntegerPipelines() {}

    static List<Pipeline> all() {
        return List.of(
                new Pipeline("rare_squares", "int: keep 1%, sum squares", 4, IntegerPipelines::rareSquares),
                new Pipeline("drop_few", "int: keep 99%, to array", 8, IntegerPipelines::dropFew, 24),
                new Pipeline("fingerprint", "int: hash, exclusive or", 4, IntegerPipelines::fingerprint),
                new Pipeline("byte_distance", "bytes: sum of differences", 2, IntegerPipelines::byteDistance),
                new Pipeline("clamp", "int: clamp into an array", 8, IntegerPipelines::clamp),
                new Pipeline("minutes", "long: keep 50%, divide, sum", 8, IntegerPipelines::minutes),
                new Pipeline("common_bits", "long, off-heap: count common bits", 16, IntegerPipelines::commonBits),
                new Pipeline("generated_hashes", "long range: hash, count", 0, IntegerPipelines::generatedHashes),
                new Pipeline("balances", "long: map, scan into an array", 16, IntegerPipelines::balances),
                new Pipeline("row_counts", "int rows, power law: count", 4, IntegerPipelines::rowCounts, 4));
    }

    private static Ways rareSquares(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Ways(
                () -> PArray.of(values).filter(x -> x < 10).map(x -> x * x).sum(),
                parallel -> mode(parallel, Arrays.stream(values))
                        .filter(x -> x < 10)
                        .mapToLong(x -> (long) x * x)
                        .sum(),
                () -> HandInts.rareSquares(values));
    }

    private static Ways dropFew(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Ways(
                () -> PArray.of(values).filter(x -> x >= 10).toArray(),
                parallel -> mode(parallel, Arrays.stream(values))
                        .filter(x -> x >= 10)
                        .toArray(),
                () -> HandWritten.keepBetween(values, 10, Integer.MAX_VALUE));
    }

    static int mix(int x) {
        int hash = (x ^ (x >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }

    private static Ways fingerprint(int n) {
        int[] values = Inputs.ints(n, 1, 1_000_000_000);
        return new Ways(
                () -> PArray.of(values).map(IntegerPipelines::mix).reduce(0, (a, b) -> a ^ b),
                parallel -> mode(parallel, Arrays.stream(values))
                        .map(IntegerPipelines::mix)
                        .reduce(0, (a, b) -> a ^ b),
                () -> HandInts.fingerprint(values));
    }

    static int gap(byte x, byte y) {
        return Math.abs((x & 0xFF) - (y & 0xFF));
    }

    private static Ways byteDistance(int n) {
        byte[] a = Inputs.bytes(n, 1);
        byte[] b = Inputs.bytes(n, 2);
        return new Ways(
                () -> PArray.ofBytes(a)
                        .zipWith(PArray.ofBytes(b), (x, y) -> Math.abs(x - y))
                        .sum(),
                parallel -> indices(parallel, n).mapToLong(i -> gap(a[i], b[i])).sum(),
                () -> HandInts.byteDistance(a, b));
    }

    private static Ways clamp(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        int[] clamped = new int[n];
        return new Ways(
                () -> filling(
                        clamped,
                        () -> PArray.of(values)
                                .map(x -> Math.min(Math.max(x, 100), 900))
                                .into(clamped)),
                parallel -> filling(
                        clamped,
                        () -> indices(parallel, n).forEach(i -> clamped[i] = Math.min(Math.max(values[i], 100), 900))),
                () -> HandInts.clamp(values, clamped));
    }

    private static Ways minutes(int n) {
        long[] seconds = Inputs.longs(n, 1, 86_400);
        return new Ways(
                () -> PArray.of(seconds)
                        .filter(t -> t >= 21_600 && t < 64_800)
                        .map(t -> t / 60)
                        .sum(),
                parallel -> mode(parallel, Arrays.stream(seconds))
                        .filter(t -> t >= 21_600 && t < 64_800)
                        .map(t -> t / 60)
                        .sum(),
                () -> HandLongs.minutes(seconds));
    }

    private static Ways commonBits(int n) {
        MemorySegment a = Inputs.offHeap(MemorySegment.ofArray(Inputs.longs(n, 1, 1_000_000_000)));
        MemorySegment b = Inputs.offHeap(MemorySegment.ofArray(Inputs.longs(n, 2, 1_000_000_000)));
        return new Ways(
                () -> PArray.ofLongs(a)
                        .zipWith(PArray.ofLongs(b), (x, y) -> Long.bitCount(x & y))
                        .sum(),
                parallel -> indices(parallel, n)
                        .mapToLong(i -> Long.bitCount(a.getAtIndex(JAVA_LONG, i) & b.getAtIndex(JAVA_LONG, i)))
                        .sum(),
                () -> HandLongs.commonBits(a, b, n));
    }

    private static Ways generatedHashes(int n) {
        return new Ways(
                () -> PArray.range(0, n)
                        .map(i -> Inputs.bits(3, i))
                        .filter(hash -> hash >>> 60 == 0)
                        .count(),
                parallel -> mode(parallel, LongStream.range(0, n))
                        .map(i -> Inputs.bits(3, i))
                        .filter(hash -> hash >>> 60 == 0)
                        .count(),
                () -> HandLongs.generatedHashes(n));
    }

    /** Streams have no scan, so their side uses {@link Arrays}. */
    private static Ways balances(int n) {
        long[] amounts = Inputs.longs(n, 1, 1000);
        long[] balances = new long[n];
        return new Ways(
                () -> filling(
                        balances,
                        () -> PArray.of(amounts)
                                .map(x -> x - 499)
                                .scan(0, Long::sum)
                                .into(balances)),
                parallel -> {
                    if (parallel) {
                        Arrays.parallelSetAll(balances, i -> amounts[i] - 499);
                        Arrays.parallelPrefix(balances, Long::sum);
                    } else {
                        Arrays.setAll(balances, i -> amounts[i] - 499 + (i == 0 ? 0 : balances[i - 1]));
                    }
                    return balances;
                },
                () -> HandLongs.balances(amounts, balances));
    }

    static int countHigh(int[] values, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += values[i] > 700 ? 1 : 0;
        }
        return count;
    }

    private static Ways rowCounts(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        int[] offsets = RowShape.POWER_LAW.offsets(n);
        PNested<PIntArray> rows = PArray.of(values).segmentByOffsets(offsets);
        return new Ways(
                () -> rows.mapToLong(row -> row.filter(x -> x > 700).count()).toArray(),
                parallel -> indices(parallel, offsets.length - 1)
                        .mapToLong(r -> countHigh(values, offsets[r], offsets[r + 1]))
                        .toArray(),
                () -> HandRows.counts(values, offsets));
    }
}
