package dev.parray;

import static dev.parray.Threads.arriveAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.gang.Gang;
import dev.parray.task.Par;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PContextTest {
    @Test
    void nestedWorkInheritsTheContextOnEveryThread() {
        try (Gang gang = Gang.of(2)) {
            CountDownLatch meeting = new CountDownLatch(2);
            Runnable check = () -> {
                arriveAndAwait(meeting);
                PContext inherited = PContext.current();
                assertThat(inherited.gang()).isSameAs(gang);
                assertThat(inherited.simd()).isEqualTo(Simd.EAGER);
                assertThat(inherited.fastMath()).isTrue();
            };
            PContext.current()
                    .withGang(gang)
                    .withSimd(Simd.EAGER)
                    .withFastMath(true)
                    .run(() -> Par.run(check, check));
        }
    }

    @Test
    void theOuterContextComesBackAfterAFailure() {
        PContext.current().withSimd(Simd.OFF).run(() -> {
            assertThatThrownBy(() -> PContext.sequential().withSimd(Simd.EAGER).run(() -> Integer.parseInt("x")))
                    .isInstanceOf(NumberFormatException.class);
            assertThat(PContext.current().simd()).isEqualTo(Simd.OFF);
            assertThat(PContext.current().gang()).isSameAs(Gang.shared());
        });
    }

    @Test
    void sequentialKeepsTheSettingsAndRunsInOrderOnTheCaller() {
        List<Object> seen = new ArrayList<>();
        PContext.current()
                .withSimd(Simd.OFF)
                .run(() -> PContext.sequential()
                        .run(() -> Par.run(
                                () -> seen.add(PContext.current().simd()), () -> seen.add(Thread.currentThread()))));
        assertThat(seen).containsExactly(Simd.OFF, Thread.currentThread());
    }

    @Test
    void aClosedGangAndNullsAreNamed() {
        Gang gang = Gang.of(2);
        gang.close();
        PContext context = PContext.current();
        assertThatIllegalStateException()
                .isThrownBy(() -> context.withGang(gang).call(() -> 1))
                .withMessageContaining("closed");
        assertThatNullPointerException()
                .isThrownBy(() -> context.withGang(null))
                .withMessage("gang");
        assertThatNullPointerException()
                .isThrownBy(() -> context.withSimd(null))
                .withMessage("simd");
        assertThatNullPointerException().isThrownBy(() -> context.run(null)).withMessage("body");
    }
}
