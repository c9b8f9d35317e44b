package dev.parray.task;

import static dev.parray.Threads.arriveAndAwait;
import static dev.parray.Threads.await;
import static dev.parray.Threads.onGangOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DataflowTest {
    private static final int MANY = 100_000;

    private final Dataflow flow = new Dataflow();
    private final List<Value<Integer>> hidden = new ArrayList<>();

    @Test
    void edgesComeFromCapturesBeforeAnythingRuns() {
        Value<Long> a = flow.let("a", () -> 1L);
        Value<Long> b = flow.let("b", () -> 2L);
        Value<Long> alias = a;
        Value<Long> c = flow.let("c", () -> b.get() + a.get() + alias.get());
        Supplier<Long> existing = c::get;
        Value<Long> d = flow.let("d", existing);
        String before = flow.toDot();
        assertThat(before)
                .isEqualTo("digraph dataflow {\n  a;\n  b;\n  c;\n  d;\n  a -> c;\n  b -> c;\n  c -> d;\n}\n");
        assertThat(a.isDone()).isFalse();
        flow.run();
        assertThat(d.isDone()).isTrue();
        assertThat(d.get()).isEqualTo(4);
        assertThat(flow.toDot()).isEqualTo(before);
    }

    @Test
    void namesStayText() {
        Value<Integer> odd = flow.let("x\" -> y; \\N &lt;\n", () -> 1);
        flow.let("Node", odd::get);
        flow.let("twice", () -> 2);
        flow.let("twice", odd::get);
        assertThat(flow.toDot().lines())
                .containsExactly(
                        "digraph dataflow {",
                        "  0 [label=\"x\\\" -> y; \\\\N &amp;lt;\\n\"];",
                        "  1 [label=\"Node\"];",
                        "  twice;",
                        "  3 [label=\"twice\"];",
                        "  0 -> 1;",
                        "  0 -> 3;",
                        "}");
    }

    @Test
    void aStatementStartsWhenItsParentsEndWhateverElseIsRunning() {
        AtomicBoolean chainEnded = new AtomicBoolean();
        Value<Boolean> slow = flow.let("slow", () -> await(chainEnded::get));
        Value<Integer> last = diamonds(1000);
        flow.let("end", () -> chainEnded.getAndSet(last.get() > 0));
        onGangOf(2, flow::run);
        assertThat(slow.get()).isTrue();
    }

    @Test
    void siblingsRunSideBySide() {
        CountDownLatch meeting = new CountDownLatch(4);
        Value<Integer> root = flow.let("root", () -> 1);
        for (int child = 0; child < 4; child++) {
            hidden.add(flow.let("child", () -> arriveAndAwait(meeting) ? root.get() : 0));
        }
        onGangOf(4, flow::run);
        assertThat(hidden).extracting(Value::get).containsOnly(1);
    }

    @Test
    void getRunsOnlyWhatItNeedsAndRunDoesTheRest() {
        AtomicInteger runs = new AtomicInteger();
        Value<Integer> a = flow.let("a", runs::incrementAndGet);
        Value<Integer> other = flow.let("other", () -> null);
        assertThat(flow.let("b", () -> a.get() + 1).get()).isEqualTo(2);
        assertThat(other.isDone()).isFalse();
        flow.run();
        flow.run();
        assertThat(other.isDone()).isTrue();
        assertThat(other.get()).isNull();
        assertThat(runs).hasValue(1);
    }

    @Test
    void aStatementMayAddStatementsAndReadAnotherFlow() {
        Value<Integer> foreign = new Dataflow().let("foreign", () -> 5);
        Value<Value<Integer>> outer = flow.let("outer", () -> flow.let("inner", foreign::get));
        flow.run();
        assertThat(outer.get().isDone()).isTrue();
        assertThat(outer.get().get()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aFailureSkipsItsDependantsOnly(int threads) {
        RuntimeException failure = new RuntimeException();
        AtomicBoolean dependantRan = new AtomicBoolean();
        Value<Integer> bad = flow.let("bad", () -> {
            throw failure;
        });
        Value<Integer> dependant = flow.let("dependant", () -> dependantRan.getAndSet(true) ? 0 : bad.get());
        flow.let("later failure", () -> Integer.parseInt("x"));
        Value<Integer> independent = flow.let("independent", () -> 3);
        assertThatThrownBy(() -> onGangOf(threads, flow::run)).isSameAs(failure);
        assertThatThrownBy(flow::run).isSameAs(failure);
        assertThatThrownBy(dependant::get).isSameAs(failure);
        assertThat(dependantRan).isFalse();
        assertThat(independent.isDone()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aCycleIsNamed(int threads) {
        Value<Integer> a = flow.let("a", () -> hidden.getFirst().get());
        Value<Integer> b = flow.let("b", a::get);
        hidden.add(flow.let("c", b::get));
        assertThatIllegalStateException()
                .isThrownBy(() -> onGangOf(threads, flow::run))
                .withMessage("Statements form a cycle: \"a\" needs \"c\" needs \"b\" needs \"a\"");
    }

    @Test
    void aCycleIsFoundAcrossThreadsAndThroughNestedTasks() {
        CountDownLatch meeting = new CountDownLatch(4);
        for (int other : new int[] {1, 0}) {
            hidden.add(flow.let(
                    "reads " + other,
                    () -> Par.both(
                            () -> arriveAndAwait(meeting),
                            () -> arriveAndAwait(meeting) ? hidden.get(other).get() : 0,
                            (_, read) -> read)));
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> onGangOf(4, flow::run))
                .withMessageContainingAll("cycle", "reads 0", "reads 1");
    }

    @Test
    void aStatementThatReadsItselfIsACycle() {
        hidden.add(flow.let("self", () -> hidden.getFirst().get()));
        assertThatIllegalStateException()
                .isThrownBy(hidden.getFirst()::get)
                .withMessageEndingWith("\"self\" needs \"self\"");
    }

    @Test
    void aCycleMaySpanFlows() {
        hidden.add(flow.let("outer", () -> {
            Dataflow inner = new Dataflow();
            inner.let("inner", hidden.getFirst()::get);
            inner.run();
            return 1;
        }));
        assertThatIllegalStateException().isThrownBy(flow::run).withMessageContainingAll("cycle", "outer", "inner");
    }

    @Test
    void aStatementThatRunsItsOwnFlowIsACycle() {
        flow.let("again", () -> {
            flow.run();
            return 1;
        });
        assertThatIllegalStateException().isThrownBy(flow::run).withMessageContaining("\"again\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aRunThatWasInterruptedCanBeFinished(int threads) {
        Thread caller = Thread.currentThread();
        AtomicBoolean first = new AtomicBoolean(true);
        Value<Integer> cutShort = flow.let("cut short", () -> {
            if (first.getAndSet(false)) {
                caller.interrupt();
            }
            return Par.both(() -> 1, () -> 2, Integer::sum);
        });
        Value<Integer> next = flow.let("next", () -> cutShort.get() + 1);
        onGangOf(threads, () -> {
            assertThatExceptionOfType(CancellationException.class).isThrownBy(flow::run);
            assertThat(Thread.interrupted()).isTrue();
            flow.run();
        });
        assertThat(next.get()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void largeGraphsNeedNoDeepStack(int threads) {
        Value<Integer> root = flow.let("root", () -> 0);
        Value<Integer> chain = chain(root);
        Value<Integer> diamonds = diamonds(MANY / 3);
        Value<Integer> spine = root;
        hidden.add(root);
        for (int index = 0; index < MANY; index++) {
            Value<Integer> before = spine;
            int previous = index;
            flow.let("blade", root::get);
            spine = flow.let("spine", () -> before.get() + 1);
            flow.let("tooth", before::get);
            hidden.add(flow.let("hidden link", () -> hidden.get(previous).get() + 1));
        }
        onGangOf(threads, flow::run);
        assertThat(List.of(chain, spine, hidden.getLast(), diamonds))
                .allMatch(Value::isDone)
                .extracting(Value::get)
                .containsExactly(MANY, MANY, MANY, MANY / 3);
    }

    @Test
    void theEndOfALongChainCanBeReadAndDrawnWithoutARun() {
        assertThat(chain(flow.let("root", () -> 0)).get()).isEqualTo(MANY);
        assertThat(flow.toDot().lines().filter(line -> line.contains("->"))).hasSize(MANY);
    }

    private Value<Integer> chain(Value<Integer> root) {
        Value<Integer> last = root;
        for (int link = 0; link < MANY; link++) {
            Value<Integer> previous = last;
            last = flow.let("link", () -> previous.get() + 1);
        }
        return last;
    }

    private Value<Integer> diamonds(int count) {
        Value<Integer> last = flow.let("top", () -> 0);
        for (int diamond = 0; diamond < count; diamond++) {
            Value<Integer> left = flow.let("left", last::get);
            Value<Integer> right = flow.let("right", last::get);
            last = flow.let("bottom", () -> Math.max(left.get(), right.get()) + 1);
        }
        return last;
    }
}
