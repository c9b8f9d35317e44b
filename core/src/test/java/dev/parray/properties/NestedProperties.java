package dev.parray.properties;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.function.PToDoubleFunction;
import dev.parray.oracle.Kind;
import dev.parray.oracle.Rows;
import dev.parray.oracle.Sequence;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** On every shape of rows, each row's result has the bits that the oracle gives that row alone. */
class NestedProperties extends Generated {
    private static final List<FlatStep> OF_ANY_LENGTH = List.of(FlatStep.MAP, FlatStep.FILTER, FlatStep.REVERSE);

    @Property(tries = 300, seed = "21")
    void nestedExpressions(@ForAll RowLengths shape, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Verdict.check(Nests.grow(shape, seed, steps));
    }

    /** The row function works through reflection, so it can never be fused and runs a row at a time. */
    @Property(tries = 40, seed = "22")
    void opaqueRowFunctions(@ForAll RowLengths shape, @ForAll("seed") long seed, @ForAll("steps") List<Long> steps) {
        Dice dice = new Dice(seed);
        Kind kind = dice.pick(Kind.PRIMITIVES);
        UnaryOperator<Expression> body = row -> {
            Expression grown = new Graph(row)
                    .grow(steps.subList(0, steps.size() / 2), OF_ANY_LENGTH)
                    .newest();
            return grown.then("mapToDouble", Catalogue.conversion(new Dice(seed), grown.kind(), Kind.DOUBLE))
                    .then("sum");
        };
        Expression placeholder = Expression.stored(kind, List.of());
        Expression template = body.apply(placeholder);
        PToDoubleFunction<PArray> real = row -> {
            IdentityHashMap<Expression, Object> built = new IdentityHashMap<>();
            built.put(placeholder, row);
            return (double) template.build(built);
        };
        Lambda function = Lambda.twin(
                kind,
                Kind.DOUBLE,
                real,
                row -> body.apply(Expression.source(row[0], "row")).model());
        Verdict.check(
                FlatStep.prefix(Nests.source(dice, kind, shape.draw(dice)), 300).then("mapToDouble", function));
    }

    @Property(tries = 32, seed = "23")
    void everyFormOfTheSparseProductHasTheSameBits(@ForAll RowLengths shape, @ForAll("seed") long seed) {
        Dice dice = new Dice(seed);
        int[] offsets = Rows.offsetsOf(new Sequence(Kind.INT, shape.draw(dice)));
        int rows = offsets.length - 1;
        double[] x = doubles(dice, 50);
        double[] values = doubles(dice, offsets[rows]);
        int[] columns = (int[]) Kind.INT.toJavaArray(dice.keys(values.length, x.length));
        List<Object> expected = sums(Sequence.indices(0, values.length)
                .map(Kind.DOUBLE, j -> values[(int) j] * x[columns[(int) j]])
                .segmentByOffsets(offsets));

        PDoubleArray vector = PArray.of(x);
        PNested<PIntArray> columnRows = PArray.of(columns).segmentByOffsets(offsets);
        PNested<PDoubleArray> valueRows = PArray.of(values).segmentByOffsets(offsets);
        Verdict.check(
                "nested indices",
                expected,
                () -> PArray.indices(rows)
                        .mapToDouble(r -> PArray.indices(offsets[r], offsets[r + 1])
                                .mapToDouble(j -> values[j] * x[columns[j]])
                                .sum()));
        Verdict.check(
                "gather and zip",
                expected,
                () -> PArray.indices(rows)
                        .mapToDouble(r -> vector.gather(columnRows.get(r))
                                .zipWith(valueRows.get(r), (a, b) -> a * b)
                                .sum()));
        Verdict.check(
                "zipped rows",
                expected,
                () -> valueRows
                        .zipWith(columnRows, (row, at) -> vector.gather(at).zipWith(row, (a, b) -> a * b))
                        .mapToDouble(PDoubleArray::sum));
        Verdict.check(
                "segmented products",
                expected,
                () -> PArray.indices(values.length)
                        .mapToDouble(j -> values[j] * x[columns[j]])
                        .segmentByOffsets(offsets)
                        .mapToDouble(PDoubleArray::sum));
        Verdict.check(
                "flatMap",
                new Sequence(Kind.DOUBLE, expected).reductions().sum(),
                () -> PArray.indices(rows)
                        .flatMapToDouble(r ->
                                PArray.indices(offsets[r], offsets[r + 1]).mapToDouble(j -> values[j] * x[columns[j]]))
                        .sum());
    }

    @Property(tries = 24, seed = "24")
    void threeDeep(@ForAll RowLengths shape, @ForAll("seed") long seed) {
        Dice dice = new Dice(seed);
        int[] inner = Rows.offsetsOf(new Sequence(Kind.INT, shape.draw(dice)));
        int rows = inner.length - 1;
        int[] outer = IntStream.concat(
                        IntStream.of(0, rows),
                        dice.keys(dice.below(40), rows + 1).stream().mapToInt(cut -> cut))
                .sorted()
                .toArray();
        double[] values = doubles(dice, inner[rows]);
        Rows model = Sequence.indices(0, values.length)
                .map(Kind.DOUBLE, i -> values[(int) i])
                .segmentByOffsets(inner)
                .segmentByOffsets(outer);
        PNested<PNested<PDoubleArray>> groups =
                PArray.of(values).segmentByOffsets(inner).segmentByOffsets(outer);
        List<Sequence> rowSums = model.rows().stream()
                .map(group -> new Sequence(Kind.DOUBLE, sums((Rows) group)))
                .toList();

        Verdict.check("the groups", model, () -> groups);
        Verdict.check("lengths", model.lengths(), groups::lengths);
        Verdict.check("flattened twice", values, () -> groups.flatten().flatten());
        Verdict.check("row sums", rowSums, () -> groups.mapToDoubleRows(group -> group.mapToDouble(PDoubleArray::sum)));
        Verdict.check(
                "group sums",
                sums(new Rows(Kind.DOUBLE, rowSums)),
                () -> groups.mapToDouble(
                        group -> group.mapToDouble(PDoubleArray::sum).sum()));
        Verdict.check(
                "reversed twice",
                model,
                () -> groups.map(group -> group.map(PDoubleArray::reverse))
                        .map(group -> group.map(PDoubleArray::reverse)));
    }

    private static double[] doubles(Dice dice, int length) {
        return (double[]) Kind.DOUBLE.toJavaArray(dice.ordinaryValues(Kind.DOUBLE, length));
    }

    private static List<Object> sums(Rows rows) {
        return rows.rows().stream()
                .<Object>map(row -> ((Sequence) row).reductions().sum())
                .toList();
    }
}
