package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PNested;
import java.util.concurrent.atomic.AtomicInteger;

/** A costly function fails for an element that the result does not need. Storing its array must not bring that out. */
class UnneededFailureCasesTest {
    private static final int ROWS = 300;

    /** Each row has the logarithms 0, 1, none and 2. */
    private final PNested<PDoubleArray> rows =
            PArray.of(Tiles.doubles(ROWS, 1, 10, 0, 100)).chunked(4);

    private static double log(double x) {
        if (x <= 0) {
            throw new IllegalArgumentException("log of " + x);
        }
        return Math.log10(x);
    }

    @InEveryConfiguration
    void inAGather() {
        assertThat(gathered(0, 1, 3)).isEqualTo(3 * ROWS);
        assertThatThrownBy(() -> gathered(0, 2)).hasMessage("log of 0.0");
    }

    private double gathered(int... picks) {
        return rows.mapToDouble(
                        row -> row.map(x -> log(x)).gather(PArray.of(picks)).sum())
                .sum();
    }

    @InEveryConfiguration
    void inAnArrayThatIsReadTwice() {
        assertThat(rows.mapToDouble(row -> {
                            PDoubleArray logs = row.map(x -> log(x)).append(row.slice(0, 1));
                            return logs.slice(0, 2)
                                    .zipWith(logs.slice(3, 5), Double::sum)
                                    .sum();
                        })
                        .sum())
                .isEqualTo(4 * ROWS);
    }

    @InEveryConfiguration
    void inAnArrayThatALambdaCaptures() {
        assertThat(rows.mapToDouble(row -> {
                            PDoubleArray logs = row.map(x -> log(x));
                            return PArray.indices(2)
                                    .mapToDouble(i -> logs.get(i))
                                    .sum();
                        })
                        .sum())
                .isEqualTo(ROWS);
    }

    @InEveryConfiguration
    void inARowThatAFunctionReturns() {
        assertThat(rows.map(row -> row.map(x -> log(x)))
                        .mapToDouble(row -> row.get(3))
                        .sum())
                .isEqualTo(2 * ROWS);
        assertThat(rows.map(row -> row.filter(x -> log(x) > 0))
                        .mapToDouble(row -> row.findFirst().orElse(0))
                        .sum())
                .isEqualTo(10 * ROWS);
        assertThat(rows.map(row -> row.flatMap(x -> PArray.of(log(x))))
                        .mapToDouble(row -> row.findFirst().orElse(1))
                        .sum())
                .isZero();
    }

    @InEveryConfiguration
    void aFunctionWithEffectsIsNotCalledAgain() {
        AtomicInteger calls = new AtomicInteger();
        PDoubleArray logs = PArray.of(0.0).map(x -> calls.incrementAndGet() + log(x));
        assertThatThrownBy(() -> logs.gather(PArray.of(0)).sum()).hasMessage("log of 0.0");
        assertThat(calls).hasValue(1);
    }
}
