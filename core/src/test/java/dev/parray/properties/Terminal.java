package dev.parray.properties;

import dev.parray.oracle.Kind;
import java.util.List;

/** The operations that end a flat expression. */
final class Terminal {
    private static final List<String> ON_ANY =
            List.of("count", "findFirst", "reduce", "anyMatch", "allMatch", "noneMatch");
    private static final List<String> ON_NUMBERS =
            List.of("sum", "sum", "sum", "min", "max", "argMin", "argMax", "average", "summaryStatistics");

    private Terminal() {}

    /** Any terminal operation; an array stands for its {@code toArray()}. */
    static Expression any(Dice dice, Expression input) {
        if (dice.oneIn(3)) {
            return input;
        }
        return (dice.oneIn(10) && input.size() > 0)
                ? input.then("get", (long) dice.below(input.size()))
                : reduction(dice, input);
    }

    static Expression reduction(Dice dice, Expression input) {
        Kind kind = input.kind();
        String name = dice.pick((kind == Kind.OBJECT || dice.oneIn(3)) ? ON_ANY : ON_NUMBERS);
        return switch (name) {
            case "reduce" -> input.then(name, dice.ordinary(kind), FlatStep.operatorFor(dice, input));
            case "anyMatch", "allMatch", "noneMatch" -> input.then(name, dice.pick(Catalogue.PREDICATES, kind));
            case "sum" -> input.then((kind == Kind.LONG && dice.oneIn(2)) ? "wrappingSum" : name);
            default -> input.then(name);
        };
    }
}
