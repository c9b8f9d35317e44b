package dev.parray.fusion.jit.lift;

import static dev.parray.fusion.jit.lift.Lifted.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class RefusalTest {
    private static long total;
    private volatile long limit;

    private static final class Counter {
        long count;
    }

    @Test
    void namesTheFileTheLineAndTheRemedy() {
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
        String message = refusal(x -> total += x);
        assertThat(message)
                .isEqualTo("RefusalTest.java:" + line
                        + ": writes the field total; return the value, or move the write to a stage of its own");
    }

    @Test
    void blamesAJdkMethodAsAWhole() {
        List<Long> list = List.of(1L);
        assertThat(refusal(x -> list.get((int) x))).matches("RefusalTest.java:\\d+: calls List.get, which has no .*");
        assertThat(refusal(x -> (long) (Math.random() * 6))).contains("calls Math.random,");
        assertThat(refusal(new Random(1)::nextLong)).startsWith("RefusalTest.java: calls ");
    }

    @Test
    void refusesEffects() {
        long[] seen = new long[1];
        assertThat(refusal(x -> seen[0] = x)).contains("writes to an array");
        assertThat(refusal(x -> x + limit)).contains("volatile field limit");
        assertThat(refusal(x -> locked(x))).contains("takes a lock");
        assertThat(refusal(x -> {
                    synchronized (seen) {
                        return x;
                    }
                }))
                .contains("takes a lock");
    }

    @Test
    void refusesAHandlerThatRecovers() {
        assertThat(refusal(x -> {
                    try {
                        return 100 / x;
                    } catch (ArithmeticException e) {
                        return ++total;
                    }
                }))
                .contains("catches an exception");
    }

    @Test
    void refusesObjectsThatVary() {
        Counter[] counters = {new Counter(), new Counter()};
        long[] left = {1};
        long[] right = {2};
        assertThat(refusal(x -> counters[(int) x & 1].count)).contains("a different object");
        assertThat(refusal(x -> (x > 0 ? left : right)[0])).contains("chooses between objects");
    }

    @Test
    void refusesWritesThatACopyWouldMiss() {
        assertThat(refusal(x -> {
                    Counter first = new Counter();
                    Counter chosen = x > 0 ? first : new Counter();
                    chosen.count = x;
                    return first.count;
                }))
                .contains("changes an object");
        assertThat(refusal(x -> {
                    Counter counter = new Counter();
                    while (counter.count < x) {
                        counter.count++;
                    }
                    return counter.count;
                }))
                .contains("changes an object");
    }

    @Test
    void refusesWhatItCannotSeeOrBound() {
        LongUnaryOperator plain = x -> x;
        assertThat(refusal(plain::applyAsLong)).contains("not Serializable");
        assertThat(refusal(RefusalTest::fibonacci)).contains("RefusalTest.fibonacci recursively");
        assertThat(refusal(x -> new long[(int) x].length)).contains("creates an array");
        assertThat(refusal(x -> wide(wide(wide(wide(x, 5), 5), 5), 5))).contains("longer than 4000");
    }

    private static synchronized long locked(long x) {
        return x;
    }

    private static long fibonacci(long n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    private static long wide(long x, int depth) {
        return depth == 0 ? x * x + 1 : wide(wide(wide(x, depth - 1), depth - 1), depth - 1);
    }
}
