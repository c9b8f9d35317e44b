package dev.parray.benchmarks.tasks;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.task.Dataflow;
import dev.parray.task.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Building and running graphs of trivial statements. The futures use the {@code Async} methods, as they must for
 * statements to run side by side; the plain ones run every dependant on the thread that completed its parent.
 */
public final class DataflowSuite implements Suite {
    private static final Peer FUTURES = Peer.rival("CompletableFuture").warmingUp(1500);
    private static final int STATEMENTS = 10_000;

    @Override
    public List<Case> cases() {
        return List.of(
                Case.of(
                                "chain",
                                n -> new Trial()
                                        .add(TasksSuite.PARRAY, () -> chain(n))
                                        .add(FUTURES, () -> chainOfFutures(n)))
                        .at(STATEMENTS),
                Case.of(
                                "fan",
                                n -> new Trial()
                                        .add(TasksSuite.PARRAY, () -> fan(n))
                                        .add(FUTURES, () -> fanOfFutures(n)))
                        .at(STATEMENTS),
                Case.of(
                                "diamonds in series",
                                n -> new Trial()
                                        .add(TasksSuite.PARRAY, () -> diamonds(n / 3))
                                        .add(FUTURES, () -> diamondsOfFutures(n / 3)))
                        .at(STATEMENTS));
    }

    private static long chain(int length) {
        Dataflow flow = new Dataflow();
        Value<Long> last = flow.let("start", () -> 1L);
        for (int link = 0; link < length; link++) {
            Value<Long> previous = last;
            last = flow.let("link", () -> previous.get() + 1);
        }
        flow.run();
        return last.get();
    }

    private static long chainOfFutures(int length) {
        CompletableFuture<Long> last = start();
        for (int link = 0; link < length; link++) {
            last = last.thenApplyAsync(previous -> previous + 1, Pool.THREADS);
        }
        return last.join();
    }

    private static long fan(int width) {
        Dataflow flow = new Dataflow();
        Value<Long> start = flow.let("start", () -> 1L);
        List<Value<Long>> blades = new ArrayList<>(width);
        for (int blade = 0; blade < width; blade++) {
            int offset = blade;
            blades.add(flow.let("blade", () -> start.get() + offset));
        }
        flow.run();
        return blades.stream().mapToLong(Value::get).sum();
    }

    private static long fanOfFutures(int width) {
        CompletableFuture<Long> start = start();
        List<CompletableFuture<Long>> blades = new ArrayList<>(width);
        for (int blade = 0; blade < width; blade++) {
            int offset = blade;
            blades.add(start.thenApplyAsync(value -> value + offset, Pool.THREADS));
        }
        return blades.stream().mapToLong(CompletableFuture::join).sum();
    }

    private static long diamonds(int count) {
        Dataflow flow = new Dataflow();
        Value<Long> last = flow.let("start", () -> 1L);
        for (int diamond = 0; diamond < count; diamond++) {
            Value<Long> top = last;
            Value<Long> left = flow.let("left", () -> top.get() + 1);
            Value<Long> right = flow.let("right", () -> top.get() * 2);
            last = flow.let("bottom", () -> left.get() + right.get());
        }
        flow.run();
        return last.get();
    }

    private static long diamondsOfFutures(int count) {
        CompletableFuture<Long> last = start();
        for (int diamond = 0; diamond < count; diamond++) {
            CompletableFuture<Long> left = last.thenApplyAsync(top -> top + 1, Pool.THREADS);
            CompletableFuture<Long> right = last.thenApplyAsync(top -> top * 2, Pool.THREADS);
            last = left.thenCombineAsync(right, Long::sum, Pool.THREADS);
        }
        return last.join();
    }

    private static CompletableFuture<Long> start() {
        return CompletableFuture.supplyAsync(() -> 1L, Pool.THREADS);
    }
}
