package dev.parray.properties;

import dev.parray.oracle.Kind;
import dev.parray.oracle.Rows;
import dev.parray.oracle.Sequence;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** Random nested expressions: a way of making rows, steps over them, and a way of ending. */
final class Nests {
    private Nests() {}

    static Expression grow(RowLengths shape, long seed, List<Long> steps) {
        Dice dice = new Dice(seed);
        Expression rows = source(dice, dice.oneIn(3) ? Kind.DOUBLE : dice.pick(Kind.PRIMITIVES), shape.draw(dice));
        for (long step : steps.subList(0, steps.size() / 2)) {
            rows = step(new Dice(step), rows);
        }
        return end(dice, rows);
    }

    static Expression source(Dice dice, Kind kind, List<Integer> lengths) {
        int[] offsets = Rows.offsetsOf(new Sequence(Kind.INT, lengths));
        Expression flat = flat(dice, kind, offsets[lengths.size()]);
        List<Integer> starts = Arrays.stream(offsets, 0, lengths.size()).boxed().toList();
        return switch (dice.below(10)) {
            case 0, 1 -> ofRows(flat.sequence().segmentByOffsets(offsets));
            case 2 -> flat.then("segmentByLengths", Expression.stored(dice.oneIn(2) ? Kind.INT : Kind.LONG, lengths));
            case 3 -> flat.then("segmentByStarts", Expression.stored(Kind.INT, starts));
            case 4 -> flat.then("chunked", dice.pick(List.of(1, 3, 64, 65, 5000)));
            case 5 ->
                dice.oneIn(3)
                        ? flat.then("partition", dice.pick(Catalogue.PREDICATES, kind))
                        : flat.then("groupBy", Sources.keys(dice, flat.size(), lengths.size() + 1), lengths.size() + 1);
            case 6 -> {
                Lambda expansion = dice.pick(Catalogue.EXPANSIONS, kind);
                yield FlatStep.prefix(flat, 3000)
                        .then("mapTo" + expansion.result().word() + "Rows", expansion);
            }
            default -> flat.then("segmentByOffsets", offsets);
        };
    }

    /** The data under the rows: a source, or lazy, or with a length that is known only once it is computed. */
    private static Expression flat(Dice dice, Kind kind, int length) {
        Expression source = Sources.any(dice, kind, length);
        return switch (dice.below(6)) {
            case 0 -> source.then("map", Catalogue.conversion(dice, kind, kind));
            case 1 ->
                source.then("filter", dice.pick(Catalogue.PREDICATES, kind))
                        .then("append", source)
                        .then("slice", 0L, (long) length);
            default -> source;
        };
    }

    private static Expression ofRows(Rows model) {
        Object rows = Array.newInstance(
                model.kind().toJavaArray(List.of()).getClass(), model.rows().size());
        for (int row = 0; row < model.count(); row++) {
            Array.set(rows, row, model.kind().toJavaArray(((Sequence) model.get(row)).values()));
        }
        return Expression.source(model, "ofRows", rows);
    }

    private static Expression step(Dice dice, Expression rows) {
        return switch (dice.below(12)) {
            case 0 -> rows.then("filter", RowCatalogue.EVEN_LENGTH);
            case 1 -> FlatStep.slice(dice, rows);
            case 2 -> rows.then("gather", FlatStep.positionsIn(dice, rows.size(), dice.below(rows.size() + 2)));
            case 3 ->
                rows.then("append", dice.oneIn(2) ? rows : source(dice, rows.kind(), RowLengths.POWER_LAW.draw(dice)));
            case 4 -> rows.then("zipWith", rows, RowCatalogue.APPEND);
            case 5 -> rows.then("materialize");
            default -> {
                Lambda function = dice.pick(RowCatalogue.TO_ROW, rows.kind());
                yield rows.then(
                        function.result() == rows.kind()
                                ? "map"
                                : "mapTo" + function.result().word() + "Rows",
                        function);
            }
        };
    }

    private static Expression end(Dice dice, Expression rows) {
        return switch (dice.below(10)) {
            case 0 -> rows;
            case 1, 2 -> rows.then("flatten");
            case 3 -> rows.then(dice.pick(List.of("lengths", "offsets", "count")));
            default -> {
                Lambda function = dice.pick(RowCatalogue.TO_SCALAR, rows.kind());
                yield rows.then("mapTo" + function.result().word(), function);
            }
        };
    }
}
