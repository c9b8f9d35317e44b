package dev.parray.properties;

import static dev.parray.oracle.Kind.DOUBLE;
import static dev.parray.oracle.Kind.FLOAT;
import static dev.parray.oracle.Kind.INT;
import static dev.parray.oracle.Kind.LONG;
import static dev.parray.oracle.Kind.OBJECT;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.function.PBiFunction;
import dev.parray.function.PDoubleBinaryOperator;
import dev.parray.function.PFunction;
import dev.parray.function.PIntBinaryOperator;
import dev.parray.function.PLongBinaryOperator;
import dev.parray.function.PPredicate;
import dev.parray.function.PToDoubleFunction;
import dev.parray.function.PToLongFunction;
import dev.parray.oracle.Kind;
import dev.parray.oracle.Reductions;
import dev.parray.oracle.Sequence;
import java.util.List;
import java.util.function.Function;

/** Functions of a row, written as users write them so that they can fuse, each beside its meaning for the oracle. */
final class RowCatalogue {
    private static final Lambda ADD_DOUBLES = Lambda.of((PDoubleBinaryOperator) Double::sum);
    private static final Lambda ADD_LONGS = Lambda.of((PLongBinaryOperator) Long::sum);
    private static final Lambda LAST_ODD = Lambda.of((PIntBinaryOperator) (a, b) -> (b & 1) == 1 ? b : a);
    private static final Lambda SUBTRACT = Lambda.of((PDoubleBinaryOperator) (a, b) -> a - b);

    static final List<Lambda> TO_SCALAR = List.of(
            toDouble(DOUBLE, PDoubleArray::sum, Reductions::sum),
            toDouble(
                    DOUBLE,
                    (PDoubleArray row) ->
                            row.filter(x -> x > 0.5).map(x -> x * x).sum(),
                    row -> row.input()
                            .map(DOUBLE, x -> (double) x > 0.5 ? (double) x * (double) x : null)
                            .reductions()
                            .sum()),
            toDouble(
                    DOUBLE,
                    (PDoubleArray row) -> row.max().orElse(0),
                    row -> row.max().orElse(0.0)),
            toDouble(
                    DOUBLE,
                    (PDoubleArray row) -> row.average().orElse(-1),
                    row -> row.average().orElse(-1.0)),
            toDouble(DOUBLE, (PDoubleArray row) -> row.sum() / row.count(), row -> (double) row.sum() / row.count()),
            toDouble(DOUBLE, (PDoubleArray row) -> row.reduce(1, Double::sum), row -> row.reduce(1.0, ADD_DOUBLES)),
            toDouble(
                    DOUBLE,
                    (PDoubleArray row) -> row.filter(x -> x < 0).findFirst().orElse(1),
                    row -> row.toArray().stream()
                            .filter(x -> (double) x < 0)
                            .findFirst()
                            .orElse(1.0)),
            toLong(
                    DOUBLE,
                    (PDoubleArray row) -> row.argMax().orElse(-1),
                    row -> row.argMax().orElse(-1L)),
            toLong(
                    DOUBLE,
                    (PDoubleArray row) -> row.filter(x -> x < 9).argMin().orElse(-1),
                    row -> row.input()
                            .map(DOUBLE, x -> (double) x < 9 ? x : null)
                            .reductions()
                            .argMin()
                            .orElse(-1L)),
            toDouble(
                    DOUBLE,
                    (PDoubleArray row) -> row.summaryStatistics().getMin(),
                    row -> row.min().orElse(Double.POSITIVE_INFINITY)),
            toLong(INT, (PIntArray row) -> row.summaryStatistics().getSum(), Reductions::sum),
            toDouble(FLOAT, PFloatArray::sum, Reductions::sum),
            toDouble(
                    FLOAT,
                    (PFloatArray row) -> row.min().orElse(0),
                    row -> row.min().orElse(0.0)),
            toLong(INT, PIntArray::sum, Reductions::sum),
            toLong(
                    INT,
                    (PIntArray row) -> row.filter(x -> x % 3 == 0).count(),
                    row -> row.toArray().stream().filter(x -> (int) x % 3 == 0).count()),
            toLong(
                    INT,
                    (PIntArray row) -> row.anyMatch(x -> x > 500_000_000) ? 1 : 0,
                    row -> row.toArray().stream().anyMatch(x -> (int) x > 500_000_000) ? 1L : 0L),
            toLong(INT, (PIntArray row) -> row.reduce(0, (a, b) -> (b & 1) == 1 ? b : a), row ->
                    (long) (int) row.reduce(0, LAST_ODD)),
            toDouble(
                    INT,
                    (PIntArray row) -> row.mapToDouble(x -> x / 3.0).sum(),
                    row -> row.input()
                            .map(DOUBLE, x -> (int) x / 3.0)
                            .reductions()
                            .sum()),
            toLong(LONG, PLongArray::wrappingSum, Reductions::wrappingSum),
            toLong(
                    LONG,
                    (PLongArray row) -> row.map(x -> x >> 24).sum(),
                    row -> row.input()
                            .map(LONG, x -> (long) x >> 24)
                            .reductions()
                            .sum()),
            toLong(
                    LONG,
                    (PLongArray row) -> row.count() == 0 ? -1 : row.get(row.count() - 1),
                    row -> row.count() == 0 ? -1L : row.toArray().getLast()));

    static final List<Lambda> TO_ROW = List.of(
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> row.filter(x -> x > 0),
                    row -> row.map(DOUBLE, x -> (double) x > 0 ? x : null)),
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> row.map(x -> x / 3),
                    row -> row.map(DOUBLE, x -> (double) x / 3)),
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> row.reverse().scan(0, Double::sum),
                    row -> row.reverse().scan(0.0, ADD_DOUBLES)),
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> row.zipWith(row.reverse(), (a, b) -> a - b),
                    row -> row.zipWith(row.reverse(), SUBTRACT)),
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> {
                        double mean = row.sum() / row.count();
                        return row.map(x -> x - mean);
                    },
                    row -> {
                        double mean = (double) row.reductions().sum() / row.size();
                        return row.map(DOUBLE, x -> (double) x - mean);
                    }),
            toRow(
                    DOUBLE,
                    FLOAT,
                    (PDoubleArray row) -> row.mapToFloat(x -> (float) x),
                    row -> row.map(FLOAT, x -> (float) (double) x)),
            toRow(FLOAT, FLOAT, PFloatArray::sorted, Sequence::sorted),
            toRow(
                    FLOAT,
                    DOUBLE,
                    (PFloatArray row) -> row.mapToDouble(x -> x * 0.1),
                    row -> row.map(DOUBLE, x -> (float) x * 0.1)),
            toRow(
                    INT,
                    INT,
                    (PIntArray row) -> row.filter(x -> x % 2 != 0).map(x -> 1000 / x),
                    row -> row.map(INT, x -> (int) x % 2 != 0 ? 1000 / (int) x : null)),
            toRow(
                    INT,
                    INT,
                    (PIntArray row) -> row.append(PArray.indices(2)),
                    row -> row.append(Sequence.indices(0, 2))),
            toRow(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleArray row) -> row.count() % 2 == 0 ? row.reverse() : row.append(PArray.of(0.5, 0.1)),
                    row -> row.size() % 2 == 0 ? row.reverse() : row.append(new Sequence(DOUBLE, List.of(0.5, 0.1)))),
            toRow(INT, INT, PIntArray::distinct, Sequence::distinct),
            toRow(
                    INT,
                    DOUBLE,
                    (PIntArray row) -> row.mapToDouble(x -> x / 7.0),
                    row -> row.map(DOUBLE, x -> (int) x / 7.0)),
            toRow(LONG, LONG, (PLongArray row) -> row.scan(0, Long::sum), row -> row.scan(0L, ADD_LONGS)),
            toRow(LONG, LONG, (PLongArray row) -> row.prescan(5, Long::sum), row -> row.prescan(5L, ADD_LONGS)),
            toRow(LONG, LONG, (PLongArray row) -> row.slice(0, row.count() / 2), row -> row.slice(0, row.size() / 2)));

    static final Lambda EVEN_LENGTH = Lambda.twin(
            OBJECT,
            OBJECT,
            (PPredicate<PArray>) row -> row.count() % 2 == 0,
            row -> ((Sequence) row[0]).size() % 2 == 0);

    static final Lambda APPEND = Lambda.twin(
            OBJECT,
            OBJECT,
            (PBiFunction<PArray, PArray, Object>) (a, b) -> Calls.call(a, "append", b),
            rows -> ((Sequence) rows[0]).append((Sequence) rows[1]));

    private RowCatalogue() {}

    private static <A> Lambda toDouble(Kind input, PToDoubleFunction<A> real, Function<Reductions, Object> model) {
        return Lambda.twin(input, DOUBLE, real, row -> model.apply(((Sequence) row[0]).reductions()));
    }

    private static <A> Lambda toLong(Kind input, PToLongFunction<A> real, Function<Reductions, Object> model) {
        return Lambda.twin(input, LONG, real, row -> model.apply(((Sequence) row[0]).reductions()));
    }

    private static <A> Lambda toRow(
            Kind input, Kind result, PFunction<A, PArray> real, Function<Sequence, Object> model) {
        return Lambda.twin(input, result, real, row -> model.apply((Sequence) row[0]));
    }
}
