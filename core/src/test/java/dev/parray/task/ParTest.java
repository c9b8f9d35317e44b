package dev.parray.task;

import static dev.parray.Threads.arriveAndAwait;
import static dev.parray.Threads.await;
import static dev.parray.Threads.onGangOf;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PContext;
import dev.parray.gang.Gang;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParTest {
    private static long fibonacci(int n) {
        return n < 2 ? n : Par.both(() -> fibonacci(n - 1), () -> fibonacci(n - 2), Long::sum);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void resultsKeepTheirOrder(int threads) {
        onGangOf(threads, () -> {
            String joined = Par.both(() -> "a", () -> 1, (text, number) -> text + number);
            assertThat(joined).isEqualTo("a1");
            List<Supplier<Integer>> parts = IntStream.range(0, 1000)
                    .<Supplier<Integer>>mapToObj(i -> () -> i)
                    .toList();
            assertThat(Par.all(parts))
                    .isEqualTo(IntStream.range(0, 1000).boxed().toList());
            assertThat(Par.all(List.<Supplier<String>>of(() -> null, () -> "b")))
                    .containsExactly(null, "b");
            assertThat(Par.all(List.<Supplier<String>>of())).isEmpty();
            Par.run();
        });
    }

    @Test
    void partsRunSideBySideAtEveryLevelOfARecursion() {
        CountDownLatch leaves = new CountDownLatch(8);
        onGangOf(8, () -> assertThat(meetAtDepth(3, leaves)).isTrue());
    }

    private static boolean meetAtDepth(int depth, CountDownLatch leaves) {
        return depth == 0
                ? arriveAndAwait(leaves)
                : Par.both(
                        () -> meetAtDepth(depth - 1, leaves),
                        () -> meetAtDepth(depth - 1, leaves),
                        Boolean::logicalAnd);
    }

    @Test
    void slowPartsAreSharedAfterManyTinyOnes() {
        CountDownLatch leaves = new CountDownLatch(2);
        onGangOf(
                2,
                () -> Par.run(
                        () -> {
                            fibonacci(22);
                            assertThat(meetAtDepth(1, leaves)).isTrue();
                        },
                        () -> {}));
    }

    @Test
    void aFineRecursionOffersFewOfItsForks() {
        // Every steal leads to more offers, and how many there are is up to the scheduler.
        repeatUntil(() -> {
            try (Gang gang = Gang.of(2)) {
                assertThat(PContext.current().withGang(gang).call(() -> fibonacci(30)))
                        .isEqualTo(832_040);
                assertThat(gang.synchronisations()).isPositive();
                return gang.synchronisations() / 2 <= 1_346_268L / 20;
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aRecursionMayBeAThousandDeepOnEitherSide(int threads) {
        onGangOf(threads, () -> {
            assertThat(leftDeep(1000)).isEqualTo(1000);
            assertThat(rightDeep(1000)).isEqualTo(1000);
        });
    }

    private static int leftDeep(int depth) {
        return depth == 0 ? 0 : Par.both(() -> leftDeep(depth - 1), () -> 1, Integer::sum);
    }

    private static int rightDeep(int depth) {
        return depth == 0 ? 0 : Par.both(() -> 1, () -> rightDeep(depth - 1), Integer::sum);
    }

    @Test
    void theFirstFailureInOrderIsThrownAndCancelsAnEndlessSibling() {
        RuntimeException first = new RuntimeException("first");
        CountDownLatch meeting = new CountDownLatch(3);
        assertThatThrownBy(() -> onGangOf(
                        3,
                        () -> Par.run(
                                () -> {
                                    arriveAndAwait(meeting);
                                    fibonacci(20);
                                    throw first;
                                },
                                () -> {
                                    arriveAndAwait(meeting);
                                    throw new RuntimeException("second");
                                },
                                () -> {
                                    arriveAndAwait(meeting);
                                    fibonacci(90);
                                })))
                .isSameAs(first);
    }

    @Test
    void partsThatHaveNotStartedAreSkippedAfterAFailure() {
        AtomicBoolean ran = new AtomicBoolean();
        assertThatExceptionOfType(NumberFormatException.class)
                .isThrownBy(() ->
                        PContext.sequential().run(() -> Par.run(() -> Integer.parseInt("x"), () -> ran.set(true))));
        assertThat(ran).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anInterruptEndsARecursion(int threads) {
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            await(() -> caller.getStackTrace().length > 200);
            caller.interrupt();
        });
        onGangOf(threads, () -> {
            assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> fibonacci(90));
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void aHotRecursionWorksInAStaticInitialiser() {
        onGangOf(3, () -> {
            assertThat(leaves(16, () -> 1)).isEqualTo(1 << 16);
            assertThat(Outermost.LEAVES).isEqualTo(1 << 18);
            long nested = Par.both(() -> leaves(16, () -> 1) + Nested.LEAVES, () -> 0L, Long::sum);
            assertThat(nested).isEqualTo((1 << 16) + (1 << 18));
        });
    }

    private static long leaves(int depth, LongSupplier leaf) {
        return depth == 0
                ? leaf.getAsLong()
                : Par.both(() -> leaves(depth - 1, leaf), () -> leaves(depth - 1, leaf), Long::sum);
    }

    private static final class Outermost {
        static final long LEAVES = leaves(18, () -> 1);
    }

    private static final class Nested {
        static final long LEAVES = leaves(18, () -> 1);
    }

    @Test
    void aNullPartIsNamedBeforeAnythingRuns() {
        AtomicBoolean ran = new AtomicBoolean();
        assertThatNullPointerException()
                .isThrownBy(() -> Par.run(() -> ran.set(true), null))
                .withMessage("Part 1 is null");
        assertThatNullPointerException()
                .isThrownBy(() -> Par.both(() -> ran.getAndSet(true), null, (a, _) -> a))
                .withMessage("second");
        assertThat(ran).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void onlyTheFirstTrueConditionCounts(int threads) {
        onGangOf(threads, () -> {
            assertThat(classify(0, 6, 3)).isEqualTo("zero");
            assertThat(classify(2, 6, 3)).isEqualTo("ratio");
            assertThat(classify(2, 6, 4)).isEqualTo("neither");
            assertThatExceptionOfType(NumberFormatException.class)
                    .isThrownBy(() -> Par.when(() -> false, () -> 1)
                            .when(() -> Integer.parseInt("x") > 0, () -> 2)
                            .when(() -> true, () -> 3)
                            .otherwise(() -> 4));
        });
    }

    private static String classify(int a, int b, int c) {
        return Par.when(() -> a == 0, () -> "zero")
                .when(() -> b / a == c, () -> "ratio")
                .otherwise(() -> "neither");
    }

    @Test
    void conditionsRunSideBySideAndLaterOnesLeaveNoTrace() {
        CountDownLatch meeting = new CountDownLatch(4);
        List<String> bodies = new ArrayList<>();
        onGangOf(
                4,
                () -> Par.when(() -> arriveAndAwait(meeting) && fibonacci(20) > 0, () -> bodies.add("first"))
                        .when(() -> arriveAndAwait(meeting) && Integer.parseInt("x") > 0, () -> bodies.add("failing"))
                        .when(() -> arriveAndAwait(meeting), () -> bodies.add("also true"))
                        .when(() -> arriveAndAwait(meeting) && fibonacci(90) > 0, () -> bodies.add("endless"))
                        .otherwise(() -> bodies.add("none")));
        assertThat(bodies).containsExactly("first");
    }

    @Test
    void aChoiceCanBeExtendedInTwoWays() {
        Choice<String> start = Par.when(() -> false, () -> "never");
        assertThat(start.when(() -> true, () -> "one").otherwise(() -> "none")).isEqualTo("one");
        assertThat(start.otherwise(() -> "none")).isEqualTo("none");
    }
}
