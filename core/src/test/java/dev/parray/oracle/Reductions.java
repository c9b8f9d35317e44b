package dev.parray.oracle;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The oracle's terminal operations. Where the library gives an optional, floats are widened to doubles. */
public record Reductions(Sequence input) {
    public long count() {
        return input.size();
    }

    public Number sum() {
        return input.kind.isFloating()
                ? (Number) floatingSum(input)
                : (Number) exactSum().longValueExact();
    }

    public long wrappingSum() {
        return exactSum().longValue();
    }

    public Optional<Object> min() {
        return extreme(1).map(Reductions::widen);
    }

    public Optional<Object> max() {
        return extreme(-1).map(Reductions::widen);
    }

    public Optional<Long> argMin() {
        return extreme(1).map(value -> (long) input.values().indexOf(value));
    }

    public Optional<Long> argMax() {
        return extreme(-1).map(value -> (long) input.values().indexOf(value));
    }

    public Optional<Object> findFirst() {
        return input.values().stream().findFirst().map(Reductions::widen);
    }

    public Optional<Double> average() {
        if (count() == 0) {
            return Optional.empty();
        }
        return Optional.of(
                input.kind.isFloating()
                        ? floatingMean()
                        : new BigDecimal(exactSum())
                                .divide(BigDecimal.valueOf(count()), MathContext.DECIMAL128)
                                .doubleValue());
    }

    /** The count and the sum, then the minimum and the maximum if there are any. */
    public List<Object> summaryStatistics() {
        return count() == 0 ? List.of(0L, sum()) : List.of(count(), sum(), min().orElseThrow(), max().orElseThrow());
    }

    public Object reduce(Object initial, Rule operator) {
        boolean joined = input.positions.stream().anyMatch(Sequence.class::isInstance);
        return Bracketing.reduce(joined ? input.values() : input.positions, initial, operator);
    }

    public boolean anyMatch(Rule predicate) {
        return input.values().stream().anyMatch(predicate::test);
    }

    public boolean allMatch(Rule predicate) {
        return input.values().stream().allMatch(predicate::test);
    }

    public boolean noneMatch(Rule predicate) {
        return !anyMatch(predicate);
    }

    public Object get(long index) {
        return input.values().get((int) index);
    }

    public List<Object> toArray() {
        return input.values();
    }

    /** A sum that overflows is made again from smaller elements. */
    private double floatingMean() {
        double sum = floatingSum(input);
        return Double.isFinite(sum)
                ? sum / count()
                : floatingSum(input.map(Kind.DOUBLE, value -> ((Number) value).doubleValue() * 0x1p-64))
                        / count()
                        * 0x1p64;
    }

    private Optional<Object> extreme(int sign) {
        return input.values().stream()
                .filter(value -> Double.isNaN(((Number) value).doubleValue()))
                .findFirst()
                .or(() -> input.values().stream().min((a, b) -> sign * Sequence.compare(a, b)));
    }

    private BigInteger exactSum() {
        return input.values().stream()
                .map(value -> BigInteger.valueOf(((Number) value).longValue()))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static double floatingSum(Sequence sequence) {
        List<Double> terms = new ArrayList<>();
        for (Object held : sequence.positions) {
            terms.add(held instanceof Sequence row ? Double.valueOf(floatingSum(row)) : (Double) widen(held));
        }
        return Bracketing.sum(terms);
    }

    private static Object widen(Object value) {
        return value instanceof Float narrow ? (Object) narrow.doubleValue() : value;
    }
}
