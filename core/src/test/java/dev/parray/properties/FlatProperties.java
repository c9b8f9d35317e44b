package dev.parray.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.oracle.Bracketing;
import dev.parray.oracle.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random flat expressions give the oracle's bits on 1, 2 and 7 threads, with SIMD off and eager. */
class FlatProperties extends Generated {
    private static final List<FlatStep> ALL =
            Stream.of(FlatStep.LAZY, FlatStep.STORING).flatMap(List::stream).toList();

    @Property(tries = 300, seed = "1")
    void pipelines(@ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Verdict.check(Terminal.any(
                new Dice(~seed),
                Graph.from(seed, length).grow(steps, FlatStep.ELEMENTWISE).newest()));
    }

    @Property(tries = 300, seed = "2")
    void lazyGraphs(@ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Verdict.check(Terminal.any(
                new Dice(~seed),
                Graph.from(seed, length).grow(steps, FlatStep.LAZY).newest()));
    }

    @Property(tries = 200, seed = "3")
    void graphsOfAllOperations(
            @ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Verdict.check(Graph.from(seed, length).grow(steps, ALL).newest());
    }

    /** Under default settings, enough calls to pass through the interpreter, both compilers and both kernels. */
    @Property(tries = 6, seed = "6", shrinking = ShrinkingMode.OFF)
    void aPipelineKeepsItsBitsAsItGetsHot(@ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Graph graph = Graph.from(seed, 2 * Bracketing.BLOCK + 21)
                .grow(steps.subList(0, steps.size() / 2), FlatStep.ELEMENTWISE);
        Expression reduction = Terminal.reduction(new Dice(~seed), graph.newest());
        Object expected = Outcome.plain(reduction.model());
        for (int call = 0; call < 3000; call++) {
            assertThat(Outcome.of(reduction::build))
                    .as("call %d of%n%s", call, reduction)
                    .isEqualTo(expected);
        }
    }

    @Property(tries = 100, seed = "4")
    void aReductionIsTheSameWhateverItIsEvaluatedWith(
            @ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Dice dice = new Dice(~seed);
        Graph graph = Graph.from(seed, length).grow(steps, dice.oneIn(2) ? FlatStep.ELEMENTWISE : FlatStep.LAZY);
        List<Expression> reductions = Stream.generate(() -> Terminal.reduction(dice, graph.any(dice)))
                .filter(reduction -> !Outcome.isFailure(reduction.model()))
                .limit(2 + dice.below(4))
                .toList();
        Verdict.check(reductions, reductions.stream().map(Expression::model).toList(), () -> {
            IdentityHashMap<Expression, Object> built = new IdentityHashMap<>();
            Deferred<?>[] results =
                    reductions.stream().map(each -> each.defer(built)).toArray(Deferred<?>[]::new);
            PArray.evaluate(results);
            return Arrays.stream(results).map(Deferred::get).toList();
        });
    }

    @Property(tries = 100, seed = "5")
    void intoIsRightWhenThePipelineReadsItsDestination(
            @ForAll("length") int length, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Dice dice = new Dice(seed);
        Kind kind = dice.pick(Kind.PRIMITIVES);
        List<Object> before = dice.values(kind, length);
        Expression source = Expression.stored(kind, before);
        Expression grown = new Graph(source).grow(steps, FlatStep.LAZY).newest();
        int offset = dice.oneIn(2) ? 0 : dice.below(length / 4 + 1);
        Expression written = FlatStep.prefix(
                grown.kind() == kind
                        ? grown
                        : FlatStep.converting(grown, "map", Catalogue.conversion(dice, grown.kind(), kind)),
                length - offset);
        List<Object> after = new ArrayList<>(before);
        Collections.copy(after.subList(offset, length), written.sequence().values());

        Verdict.check(written + "\ninto v0's array at " + offset, List.of((long) written.size(), after), () -> {
            Object destination = kind.toJavaArray(before);
            IdentityHashMap<Expression, Object> built = new IdentityHashMap<>();
            built.put(source, Calls.call(PArray.class, "of", destination));
            Number count = (Number) Calls.call(written.build(built), "into", destination, offset);
            return List.of(count.longValue(), destination);
        });
    }
}
