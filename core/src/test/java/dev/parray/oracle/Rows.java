package dev.parray.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The oracle's nested array: a plain list whose members are all sequences, or all rows again.
 *
 * @param kind the kind of the innermost values
 */
public record Rows(Kind kind, List<?> rows) {
    static Rows cut(Kind kind, int[] offsets, BiFunction<Long, Long, Object> slice) {
        return new Rows(
                kind,
                IntStream.range(1, offsets.length)
                        .mapToObj(row -> slice.apply((long) offsets[row - 1], (long) offsets[row]))
                        .toList());
    }

    public static int[] offsetsOf(Sequence lengths) {
        int[] offsets = new int[lengths.size() + 1];
        for (int row = 0; row < lengths.size(); row++) {
            offsets[row + 1] = offsets[row] + ((Number) lengths.values().get(row)).intValue();
        }
        return offsets;
    }

    static int[] evenOffsets(int length, int width) {
        return IntStream.rangeClosed(0, Math.ceilDiv(length, width))
                .map(row -> Math.min(row * width, length))
                .toArray();
    }

    public long count() {
        return rows.size();
    }

    public Object get(long row) {
        return rows.get((int) row);
    }

    public Sequence lengths() {
        return new Sequence(
                Kind.LONG,
                rows.stream()
                        .map(row -> row instanceof Rows inner ? inner.count() : (long) ((Sequence) row).size())
                        .toList());
    }

    public Sequence offsets() {
        return new Sequence(
                Kind.LONG,
                IntStream.of(offsetsOf(lengths())).asLongStream().boxed().toList());
    }

    /** Joins rows that are sequences. */
    public Sequence flatten() {
        List<Object> values = new ArrayList<>();
        rows.forEach(row -> values.addAll(((Sequence) row).values()));
        return new Sequence(kind, values);
    }

    public Rows slice(long from, long to) {
        return new Rows(kind, rows.subList((int) from, (int) to));
    }

    public Rows gather(Sequence indices) {
        return new Rows(
                kind,
                indices.values().stream().map(index -> rows.get((int) index)).toList());
    }

    public Rows append(Rows other) {
        return new Rows(kind, Stream.concat(rows.stream(), other.rows.stream()).toList());
    }

    public Rows filter(Rule predicate) {
        return new Rows(kind, rows.stream().filter(predicate::test).toList());
    }

    public Rows mapRows(Rule function) {
        return new Rows(function.result(), rows.stream().map(function::apply).toList());
    }

    public Sequence mapToScalars(Rule function) {
        return new Sequence(function.result(), mapRows(function).rows);
    }

    public Rows zipWith(Rows other, Rule function) {
        return new Rows(
                kind,
                IntStream.range(0, rows.size())
                        .mapToObj(row -> function.apply(rows.get(row), other.rows.get(row)))
                        .toList());
    }

    public Rows materialize() {
        return new Rows(
                kind,
                rows.stream()
                        .map(row -> row instanceof Rows inner ? inner.materialize() : ((Sequence) row).materialize())
                        .toList());
    }

    public Rows segmentByOffsets(int[] offsets) {
        return cut(kind, offsets, this::slice);
    }

    public Rows chunked(int width) {
        return segmentByOffsets(evenOffsets(rows.size(), width));
    }
}
