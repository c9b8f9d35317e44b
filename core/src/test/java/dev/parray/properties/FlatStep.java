package dev.parray.properties;

import dev.parray.oracle.Kind;
import java.util.List;
import java.util.function.Supplier;

/** The operations that make one flat array from another. */
enum FlatStep {
    MAP,
    FILTER,
    ZIP,
    APPEND,
    SLICE,
    REVERSE,
    GATHER,
    SCAN,
    FLAT_MAP,
    MATERIALIZE,
    SORT,
    RANK,
    DISTINCT,
    SCATTER,
    HISTOGRAM,
    REDUCE_BY_INDEX;

    static final List<FlatStep> ELEMENTWISE = List.of(MAP, MAP, MAP, FILTER, FILTER, ZIP);
    static final List<FlatStep> LAZY =
            List.of(MAP, MAP, FILTER, FILTER, ZIP, ZIP, APPEND, SLICE, REVERSE, GATHER, SCAN, FLAT_MAP);
    static final List<FlatStep> STORING =
            List.of(MATERIALIZE, SORT, RANK, DISTINCT, SCATTER, HISTOGRAM, REDUCE_BY_INDEX);

    /** Keeps a run of growing steps quick. */
    private static final int LONGEST_TO_EXPAND = 4200;

    /** Applies this step. {@code others} gives a second operand of the input's kind and of any length. */
    Expression apply(Dice dice, Expression input, Supplier<Expression> others) {
        Kind kind = input.kind();
        int size = input.size();
        return switch (this) {
            case MAP -> converting(input, "map", dice.pick(Catalogue.MAPS, kind));
            case FILTER -> input.then("filter", dice.pick(Catalogue.PREDICATES, kind));
            case ZIP -> zip(dice, input, others.get());
            case APPEND ->
                dice.oneIn(2)
                        ? input.then("append", others.get())
                        : others.get().then("append", input);
            case SLICE -> slice(dice, input);
            case REVERSE -> input.then("reverse");
            case GATHER -> input.then("gather", positionsIn(dice, size, dice.below(2 * size + 1)));
            case SCAN -> input.then(dice.oneIn(2) ? "scan" : "prescan", dice.ordinary(kind), operatorFor(dice, input));
            case FLAT_MAP ->
                kind == Kind.OBJECT
                        ? input
                        : converting(
                                prefix(input, LONGEST_TO_EXPAND), "flatMap", dice.pick(Catalogue.EXPANSIONS, kind));
            case MATERIALIZE -> input.then("materialize");
            case DISTINCT -> input.then("distinct");
            default -> kind == Kind.OBJECT ? input : storeNumbers(dice, input, others);
        };
    }

    private Expression storeNumbers(Dice dice, Expression input, Supplier<Expression> others) {
        int size = input.size();
        int bins = dice.pick(List.of(1, 4, 64, 8192));
        return switch (this) {
            case SORT -> input.then("sorted");
            case RANK ->
                dice.oneIn(2)
                        ? input.then("sortedIndices")
                        : input.then("topIndices", dice.below(dice.oneIn(2) ? 10 : size + 2));
            case SCATTER -> {
                Expression values = prefix(others.get(), size == 0 ? 0 : Integer.MAX_VALUE);
                yield input.then("scatter", positionsIn(dice, size, values.size()), values);
            }
            // Widths that are powers of two leave no doubt about the bin of a value.
            case HISTOGRAM ->
                input.kind().isFloating()
                        ? input.then("histogram", 0.0, Math.scalb(1.0, dice.below(20)), bins)
                        : converting(input, "map", Catalogue.keyBelow(input.kind(), bins))
                                .then("histogram", bins);
            default ->
                input.then(
                        "reduceByIndex",
                        Sources.keys(dice, size, bins),
                        bins,
                        dice.ordinary(input.kind()),
                        dice.pick(Catalogue.ASSOCIATIVE, input.kind()));
        };
    }

    /** Calls {@code map} or {@code mapToX}, and likewise for {@code flatMap}. */
    static Expression converting(Expression input, String operation, Lambda function) {
        return input.then(
                function.result() == input.kind()
                        ? operation
                        : operation + "To" + function.result().word(),
                function);
    }

    /** Floating addition is not associative, so it is used only where the bracketing is laid down. */
    static Lambda operatorFor(Dice dice, Expression input) {
        boolean rounding = input.kind().isFloating() && input.sequence().isDense() && dice.oneIn(2);
        return dice.pick(rounding ? Catalogue.FLOATING_SUMS : Catalogue.ASSOCIATIVE, input.kind());
    }

    static Expression prefix(Expression array, int most) {
        return array.size() <= most ? array : array.then("slice", 0L, (long) most);
    }

    static Expression slice(Dice dice, Expression array) {
        long from = dice.below(array.size() / 3 + 1);
        return array.then("slice", from, dice.oneIn(8) ? from : (long) array.size() - dice.below(array.size() / 3 + 1));
    }

    static Expression positionsIn(Dice dice, int size, int count) {
        return Sources.keys(dice, size == 0 ? 0 : count, Math.max(size, 1));
    }

    private static Expression zip(Dice dice, Expression left, Expression right) {
        return prefix(left, right.size())
                .then("zipWith", prefix(right, left.size()), dice.pick(Catalogue.ZIPS, left.kind()));
    }
}
