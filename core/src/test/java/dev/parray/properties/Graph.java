package dev.parray.properties;

import dev.parray.oracle.Kind;
import java.util.ArrayList;
import java.util.List;

/** A growing DAG of flat arrays. Each step works on the newest, and may take any older one as its second operand. */
final class Graph {
    private final List<Expression> arrays = new ArrayList<>();

    Graph(Expression source) {
        arrays.add(source);
    }

    static Graph from(long seed, int length) {
        Dice dice = new Dice(seed);
        return new Graph(Sources.any(dice, dice.oneIn(12) ? Kind.OBJECT : dice.pick(Kind.PRIMITIVES), length));
    }

    /** Adds a step for each seed, so that a failing list of seeds shrinks to the steps that matter. */
    Graph grow(List<Long> seeds, List<FlatStep> steps) {
        for (long seed : seeds) {
            Dice dice = new Dice(seed);
            arrays.add(dice.pick(steps).apply(dice, newest(), () -> partner(dice)));
        }
        return this;
    }

    Expression newest() {
        return arrays.getLast();
    }

    Expression any(Dice dice) {
        return dice.pick(arrays);
    }

    private Expression partner(Dice dice) {
        Expression newest = newest();
        return dice.oneIn(3)
                ? Sources.any(dice, newest.kind(), newest.size())
                : dice.pick(arrays.stream()
                        .filter(array -> array.kind() == newest.kind())
                        .toList());
    }
}
