package dev.parray.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The oracle's flat array: every operation is done at once, in order, on a plain list. It shares no code with the
 * library. Its methods have the names of the operations that they define.
 */
public final class Sequence {
    final Kind kind;

    /** For each position: a value, null where a filter rejected it, or the sequence that flatMap put there. */
    final List<Object> positions;

    private final List<Object> values = new ArrayList<>();

    public Sequence(Kind kind, List<?> positions) {
        this.kind = kind;
        this.positions = new ArrayList<>(positions);
        for (Object held : positions) {
            if (held instanceof Sequence row) {
                values.addAll(row.values);
            } else if (held != null) {
                values.add(held);
            }
        }
    }

    public static Sequence indices(int from, int to) {
        return new Sequence(Kind.INT, IntStream.range(from, to).boxed().toList());
    }

    public Kind kind() {
        return kind;
    }

    public List<Object> values() {
        return values;
    }

    public int size() {
        return values.size();
    }

    /** Whether every position holds exactly one value. */
    public boolean isDense() {
        return positions.stream().noneMatch(held -> held == null || held instanceof Sequence);
    }

    public Reductions reductions() {
        return new Reductions(this);
    }

    public Sequence map(Rule function) {
        return map(function.result(), function::apply);
    }

    /** Replaces each value where it stands: by another, by null to reject it, or by a sequence. */
    public Sequence map(Kind result, UnaryOperator<Object> function) {
        List<Object> mapped = new ArrayList<>();
        for (Object held : positions) {
            mapped.add(
                    held instanceof Sequence row
                            ? row.map(result, function)
                            : held == null ? null : function.apply(held));
        }
        return new Sequence(result, mapped);
    }

    public Sequence filter(Rule predicate) {
        return map(kind, value -> predicate.test(value) ? value : null);
    }

    public Sequence flatMap(Rule function) {
        return map(function);
    }

    public Rows mapRows(Rule function) {
        return new Rows(function.result(), values.stream().map(function::apply).toList());
    }

    public Sequence zipWith(Sequence other, Rule function) {
        return with(IntStream.range(0, size())
                .mapToObj(i -> function.apply(values.get(i), other.values.get(i)))
                .toList());
    }

    public Sequence append(Sequence other) {
        return with(Stream.concat(values.stream(), other.values.stream()).toList());
    }

    public Sequence slice(long from, long to) {
        return with(values.subList((int) from, (int) to));
    }

    public Sequence reverse() {
        return with(values.reversed());
    }

    public Sequence gather(Sequence indices) {
        return with(
                indices.values.stream().map(index -> values.get((int) index)).toList());
    }

    public Sequence scan(Object initial, Rule operator) {
        return with(Bracketing.scan(values, initial, operator));
    }

    public Sequence prescan(Object initial, Rule operator) {
        return with(List.of(initial)).append(scan(initial, operator)).slice(0, size());
    }

    public Sequence materialize() {
        return with(values);
    }

    public Sequence sorted() {
        return gather(sortedIndices());
    }

    public Sequence sortedIndices() {
        return indicesBy(Sequence::compare);
    }

    public Sequence topIndices(int count) {
        Comparator<Object> nanLast = Comparator.comparing(value -> Double.isNaN(((Number) value).doubleValue()));
        return indicesBy(nanLast.thenComparing((a, b) -> compare(b, a))).slice(0, Math.min(count, size()));
    }

    public Sequence distinct() {
        return with(List.copyOf(new LinkedHashSet<>(values)));
    }

    public Sequence scatter(Sequence indices, Sequence written) {
        List<Object> copy = new ArrayList<>(values);
        for (int i = 0; i < indices.size(); i++) {
            copy.set((int) indices.values.get(i), written.values.get(i));
        }
        return with(copy);
    }

    public Sequence histogram(int bins) {
        return groupBy(this, bins).lengths();
    }

    public Sequence histogram(double low, double high, int bins) {
        return map(Kind.INT, value -> {
                    double x = ((Number) value).doubleValue();
                    return (x >= low && x < high) ? (Object) (int) ((x - low) / (high - low) * bins) : null;
                })
                .histogram(bins);
    }

    public Sequence reduceByIndex(Sequence keys, int bins, Object initial, Rule operator) {
        return with(groupBy(keys, bins).rows().stream()
                .map(row -> ((Sequence) row).reductions().reduce(initial, operator))
                .toList());
    }

    public Rows partition(Rule predicate) {
        return groupBy(map(Kind.INT, value -> predicate.test(value) ? 0 : 1), 2);
    }

    public Rows groupBy(Sequence keys, int groups) {
        List<List<Object>> members =
                Stream.<List<Object>>generate(ArrayList::new).limit(groups).toList();
        for (int i = 0; i < size(); i++) {
            members.get((int) keys.values.get(i)).add(values.get(i));
        }
        return new Rows(kind, members.stream().map(this::with).toList());
    }

    public Rows segmentByOffsets(int[] offsets) {
        return Rows.cut(kind, offsets, this::slice);
    }

    public Rows segmentByLengths(Sequence lengths) {
        return segmentByOffsets(Rows.offsetsOf(lengths));
    }

    public Rows segmentByStarts(Sequence starts) {
        return segmentByOffsets((int[]) Kind.INT.toJavaArray(starts.append(indices(size(), size() + 1)).values));
    }

    public Rows chunked(int width) {
        return segmentByOffsets(Rows.evenOffsets(size(), width));
    }

    @SuppressWarnings("unchecked") // Boxed numbers compare in the order of Arrays.sort.
    static int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    private Sequence indicesBy(Comparator<Object> order) {
        List<Object> indices = new ArrayList<>(indices(0, size()).values);
        Collections.sort(indices, Comparator.comparing(index -> values.get((int) index), order));
        return new Sequence(Kind.INT, indices);
    }

    private Sequence with(List<?> dense) {
        return new Sequence(kind, dense);
    }
}
