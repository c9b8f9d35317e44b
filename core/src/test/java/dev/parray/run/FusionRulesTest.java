package dev.parray.run;

import static dev.parray.run.Observed.bytesAllocated;
import static dev.parray.run.Observed.counted;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PLongArray;
import dev.parray.Plan;
import dev.parray.Simd;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each rule by its value, its passes, and the memory that it takes; and the cases that must not fuse. */
class FusionRulesTest {
    private static final int N = 200_000;
    private static final long SUM = (long) N * (N - 1) / 2;
    private static final long ARRAY_BYTES = 8L * N;

    private final LongAdder calls = new LongAdder();
    private final PLongArray stored = PArray.of(LongStream.range(0, N).toArray());
    private final PLongArray impure = stored.map(x -> counted(calls, x));

    @Test
    void mapsAndFiltersFuseIntoAReduction() {
        assertFuses(stored.filter(x -> x % 2 == 0).map(x -> x / 2), (N / 2L) * (N / 2 - 1) / 2);
    }

    @Test
    void aHotCheapFilterThatKeepsMuchIsStoredWithNoPieces() {
        PLongArray most = stored.filter(x -> x % 100 != 0);
        long[] expected = LongStream.range(0, N).filter(x -> x % 100 != 0).toArray();
        repeatUntil(() -> bytesAllocated(Simd.AUTO, most::toArray) < ARRAY_BYTES * 5 / 4);
        assertThat(most.toArray()).isEqualTo(expected);
        assertThat(most.slice(5, 8).toArray()).containsExactly(6, 7, 8);
    }

    @Test
    void aFilterWithEffectsIsNeverRunTwiceToCount() {
        PLongArray most = impure.filter(x -> x % 100 != 0);
        for (int call = 0; call < 3; call++) {
            assertThat(Observed.eagerly(most::toArray)).hasSize(N - N / 100);
            assertThat(calls.sumThenReset()).isEqualTo(N);
        }
    }

    @Test
    void zipsFuse() {
        assertFuses(stored.map(x -> x + 1).zipWith(PArray.range(0, N), (a, b) -> a - b), N);
    }

    @Test
    void slicesAndReversalsMoveThePosition() {
        assertFuses(impure.reverse().slice(1, N).map(x -> 2 * x).reverse().slice(0, 3), 6);
    }

    @Test
    void appendsFuseThroughABlockBuffer() {
        assertFuses(impure.append(stored).append(PArray.replicate(5, 1L)).slice(1, 2 * N + 4), 2 * SUM + 4);
    }

    @Test
    void producersAndConsumersFuseWithAScan() {
        assertFuses(stored.map(x -> 1).filter(x -> x > 0).prescan(0, Long::sum).map(x -> 2 * x), 2 * SUM);
    }

    @Test
    void aGatherFusesItsIndicesAndACheapSource() {
        assertFuses(stored.map(x -> x + 1).gather(PArray.indices(N).map(i -> N - 1 - i)), SUM + N);
    }

    @Test
    void aCheapPureArrayIsComputedAgainRatherThanStored() {
        PLongArray doubled = stored.map(x -> 2 * x);
        assertFuses(doubled.zipWith(doubled.reverse(), Long::sum), 2L * N * (N - 1));
    }

    @Test
    void anArrayUsedTwiceAtOnePositionIsComputedOnce() {
        assertThat(impure.zipWith(impure.map(x -> -x), Long::sum).sum()).isZero();
        assertThat(calls.sum()).isEqualTo(N);
        assertFuses(impure.zipWith(impure, Long::sum), 2 * SUM);
    }

    @Test
    void equalShapesWithOtherSharingGetTheirOwnPlans() {
        Supplier<PLongArray> made = () -> stored.map(x -> counted(calls, x));
        PLongArray one = made.get();
        for (PLongArray other : new PLongArray[] {one, made.get(), one}) {
            calls.reset();
            assertThat(one.zipWith(other, Long::sum).sum()).isEqualTo(2 * SUM);
            assertThat(calls.sum()).isEqualTo(other == one ? N : 2 * N);
        }
    }

    @Test
    void reductionsOverTheSamePositionsShareALoop() {
        Deferred<Long> sum = impure.deferred().sum();
        Deferred<Long> odd = impure.filter(x -> x % 2 == 1).deferred().count();
        assertThat(PArray.explainTogether(sum, odd).passes()).isEqualTo(1);
        PArray.evaluate(sum, odd);
        assertThat(sum.get()).isEqualTo(SUM);
        assertThat(odd.get()).isEqualTo(N / 2);
        assertThat(calls.sum()).isEqualTo(N);
    }

    @Test
    void aFlattenIsReducedRowByRow() {
        PLongArray flat = PArray.range(0, 4).flatMap(_ -> stored).map(x -> x + 1);
        assertFuses(flat, 4 * (SUM + N));
    }

    @Test
    void anImpureArrayReadAtTwoPositionsIsStored() {
        assertStores(impure.zipWith(impure.reverse(), Long::sum), (long) N * (N - 1), "functions must run once");
    }

    @Test
    void anImpureSourceOfAGatherIsStored() {
        assertStores(impure.gather(PArray.replicate(2L * N, 3)), 6L * N, "arbitrary positions");
    }

    @Test
    void aFilterIsPackedBeforeItIsSliced() {
        assertStores(impure.filter(x -> x > 0).slice(1, N - 1), SUM - 1, "stops early", "in pieces");
    }

    @Test
    void aScanIsStoredBeforeItIsReversed() {
        assertStores(impure.scan(0, Math::max).reverse(), SUM, "scan that is not read from its start");
    }

    @Test
    void aCapturedImpureArrayIsStored() {
        PLongArray captured = impure;
        PLongArray reader = PArray.range(0, N).map(i -> captured.get(i) + captured.get(0));
        assertThat(reader.sum()).isEqualTo(SUM);
        assertThat(calls.sum()).isEqualTo(N);
        Plan plan = reader.deferred().sum().explain();
        assertThat(plan.passes()).isEqualTo(2);
        assertThat(plan.intermediates()).isEqualTo(1);
        assertThat(plan.toString()).contains("stored, because it is captured");
    }

    @Test
    void aCapturedArrayFarLongerThanThePassIsComputedAsItIsRead() {
        PLongArray captured = impure;
        PLongArray few = PArray.range(0, 3).map(i -> captured.sum() + captured.get(i));
        assertThat(few.sum()).isEqualTo(3 * SUM + 3);
        assertThat(calls.sum()).isEqualTo(N);
        Plan plan = few.deferred().sum().explain();
        assertThat(plan.passes()).isEqualTo(1);
        assertThat(plan.intermediates()).isEqualTo(1);
        assertThat(plan.toString()).contains("captured lazy array that are read");
    }

    @Test
    void aStoredFilterKeepsTheBitsOfItsSum() {
        var kept = PArray.randomDoubles(N, 1).filter(x -> counted(calls, 0) == 0 && x > 0.5);
        Deferred<Double> beside = kept.deferred().sum();
        PArray.evaluate(beside, kept.reverse().deferred().max());
        assertThat(calls.sum()).isEqualTo(N);
        assertThat(beside.get()).isEqualTo(kept.sum());
    }

    @Test
    void longChainsOfBarriersAndMappingsNeedNoDeepStack() {
        PLongArray reversed = PArray.range(0, 3);
        PLongArray appended = PArray.range(0, 0);
        PLongArray filtered = PArray.range(0, 3);
        for (int i = 0; i < 3_000; i++) {
            reversed = reversed.map(x -> x + 1).reverse();
            appended = appended.append(PArray.replicate(1, 1L)).map(x -> x);
            filtered = filtered.filter(x -> x >= 0).slice(0, 3);
        }
        assertThat(reversed.toArray()).containsExactly(3_000, 3_001, 3_002);
        assertThat(appended.sum()).isEqualTo(3_000);
        assertThat(filtered.toArray()).containsExactly(0, 1, 2);
    }

    @Test
    void anArrayAppendedToItselfFortyTimesIsNeverExpanded() {
        PLongArray doubled = PArray.range(0, 2);
        for (int i = 0; i < 40; i++) {
            doubled = doubled.append(doubled);
        }
        assertThat(doubled.count()).isEqualTo(1L << 41);
        assertThat(doubled.get((1L << 41) - 1)).isEqualTo(1);
        assertThat(doubled.deferred().sum().explain().passes()).isEqualTo(1);
    }

    @Test
    void intoWritesDirectlyUnlessItMightReadAnotherElementOfItsDestination() {
        long[] source = LongStream.range(0, N).toArray();
        long[] target = new long[N];
        var stencil = PArray.indices(1, N - 1).mapToLong(i -> source[i - 1] + source[i + 1]);
        assertThat(bytesAllocated(() -> stencil.into(target, 1))).isLessThan(ARRAY_BYTES / 8);
        var inPlace = PArray.indices(N).mapToLong(i -> target[i] / 2);
        assertThat(bytesAllocated(() -> inPlace.into(target))).isLessThan(ARRAY_BYTES / 8);
        assertThat(target[10]).isEqualTo(5);

        PArray.indices(N).mapToLong(i -> source[N - 1 - i]).into(source);
        assertThat(source).startsWith(N - 1, N - 2).endsWith(1, 0);
        PArray.of(source).slice(0, N - 1).into(source, 1);
        assertThat(source).startsWith(N - 1, N - 1, N - 2).endsWith(2, 1);
    }

    @Test
    void explainingCallsNoFunction() {
        Plan plan = impure.filter(x -> x > 1).reverse().explain();
        assertThat(plan.toString()).contains("pass 2", "Observed.java:");
        assertThat(plan.toDot()).startsWith("digraph").contains("cluster_1");
        assertThat(calls.sum()).isZero();
    }

    private static void assertFuses(PLongArray array, long sum) {
        assertThat(array.sum()).isEqualTo(sum);
        Plan plan = array.deferred().sum().explain();
        assertThat(plan.passes()).as("%s", plan).isEqualTo(1);
        assertThat(plan.intermediates()).isZero();
        assertThat(bytesAllocated(array::sum)).isLessThan(ARRAY_BYTES / 8);
    }

    private void assertStores(PLongArray array, long sum, String... reasons) {
        assertThat(array.sum()).isEqualTo(sum);
        assertThat(calls.sum()).isEqualTo(N);
        Plan plan = array.deferred().sum().explain();
        assertThat(plan.passes()).as("%s", plan).isEqualTo(2);
        assertThat(plan.intermediates()).isEqualTo(reasons.length);
        assertThat(plan.toString()).contains(reasons);
        assertThat(bytesAllocated(array::sum)).isBetween(ARRAY_BYTES - 8, 5 * ARRAY_BYTES / 2);
    }
}
