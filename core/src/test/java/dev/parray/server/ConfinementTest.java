package dev.parray.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.cases.InEveryConfiguration;
import dev.parray.gang.Gang;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** However a pipeline reaches a confined arena, it stays on the caller. */
class ConfinementTest {
    private static final int LENGTH = 200_000;

    private static MemorySegment held;

    record Column(PLongArray values) {}

    record Buffers(List<MemorySegment> segments) {}

    private static void withOnes(Consumer<MemorySegment> test) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ones = arena.allocate(ValueLayout.JAVA_LONG, LENGTH);
            PArray.replicate(LENGTH, 1L).into(ones);
            test.accept(ones);
        }
    }

    /** A job that is never offered cannot meet another thread, so this does not depend on luck. */
    private static void assertStaysOnCaller(LongSupplier sum) {
        try (Gang gang = Gang.of(4)) {
            assertThat(PContext.current().withGang(gang).call(sum::getAsLong)).isEqualTo(LENGTH);
            assertThat(gang.synchronisations()).isZero();
        }
    }

    @InEveryConfiguration
    void throughAView() {
        withOnes(ones -> {
            PLongArray view = PArray.ofLongs(ones);
            Column column = new Column(view);
            Map<String, PLongArray> byName = new TreeMap<>(Map.of("ones", view));
            assertStaysOnCaller(() -> PArray.indices(LENGTH)
                    .mapToLong(i -> column.values().get(i))
                    .sum());
            assertStaysOnCaller(() -> PArray.indices(LENGTH)
                    .mapToLong(i -> byName.get("ones").get(i))
                    .sum());
            assertStaysOnCaller(() -> PArray.of(Collections.nCopies(4, view))
                            .mapToLong(each -> each.sum())
                            .sum()
                    / 4);
            assertStaysOnCaller(() -> view.chunked(100)
                    .filter(row -> row.count() > 0)
                    .reverse()
                    .mapToLong(row -> row.sum())
                    .sum());
            assertStaysOnCaller(() -> view.chunked(100)
                    .partition(row -> row.sum() > 0)
                    .get(0)
                    .flatten()
                    .count());
            assertThat(PArray.indices(20_000)
                            .boxed()
                            .sorted(Comparator.comparingLong(i -> view.get(i)))
                            .get(5))
                    .isEqualTo(5);
        });
    }

    @InEveryConfiguration
    void throughACapturedSegment() {
        withOnes(ones -> {
            Buffers buffers = new Buffers(List.of(ones));
            held = ones;
            ByteBuffer bytes = ones.asByteBuffer().order(ByteOrder.nativeOrder());
            assertStaysOnCaller(() ->
                    PArray.indices(LENGTH).mapToLong(i -> bytes.getLong(8 * i)).sum());
            assertStaysOnCaller(() -> PArray.indices(LENGTH)
                    .mapToLong(i -> held.getAtIndex(ValueLayout.JAVA_LONG, i))
                    .sum());
            held = null;
            assertStaysOnCaller(() -> PArray.indices(LENGTH)
                    .mapToLong(i -> ones.getAtIndex(ValueLayout.JAVA_LONG, i))
                    .sum());
            assertStaysOnCaller(() -> PArray.indices(LENGTH)
                    .mapToLong(i -> buffers.segments().getFirst().getAtIndex(ValueLayout.JAVA_LONG, i))
                    .sum());
        });
    }

    @Test
    void otherWorkIsStillShared() {
        try (Gang gang = Gang.of(4)) {
            PContext.current().withGang(gang).run(() -> {
                withOnes(ones -> {
                    assertThat(PArray.ofLongs(ones).sum()).isEqualTo(LENGTH);
                    assertThat(PArray.range(0, 1 << 24).map(x -> x & 1).sum()).isEqualTo(1 << 23);
                });
                long whileOpen = gang.synchronisations();
                assertThat(whileOpen).isPositive();
                assertThat(PArray.range(0, 1000)
                                .map(x -> Long.toString(x).length())
                                .sum())
                        .isEqualTo(2890);
                assertThat(gang.synchronisations()).isGreaterThan(whileOpen);
            });
        }
    }
}
