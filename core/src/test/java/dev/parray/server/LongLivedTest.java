package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.Threads;
import dev.parray.gang.Gang;
import dev.parray.task.Dataflow;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a server meets after it has run for a while: hot nests, many plans, and failures that it logs. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LongLivedTest {
    @Test
    void everLongerPipelinesLeaveLittleBehind(@TempDir Path directory) throws Exception {
        assertThat(ChildJvm.run(directory, "java", "-Xmx64m", ChildJvm.CLASS_PATH, Growing.class.getName()))
                .contains("done");
    }

    /** The plans of the first loop would take 280 MB together, and the shapes of the second 40 MB. */
    static final class Growing {
        public static void main(String[] arguments) {
            PLongArray all = PArray.of(new long[0]);
            for (long step = 0; step < 2_500; step++) {
                all = all.append(PArray.of(step));
                assertThat(all.sum()).isEqualTo(step * (step + 1) / 2);
            }
            for (int step = 0; step < 250_000; step++) {
                all = all.reverse();
            }
            assertThat(all.count()).isEqualTo(2_500);
            all = null;
            System.out.println("done " + new long[4_000_000].length);
        }
    }

    /** One row of this nest has 4,000^3 elements, so the call ends only if the kernel itself looks. */
    @Test
    void aLiftedNestSeesAnInterruptInsideOneRow() {
        PContext.sequential().withSimd(Simd.EAGER).run(() -> {
            // Past the calls in which the kernel is compared with the real functions, which look for themselves.
            assertThat(quadruples(20_000, 1).sum()).isEqualTo(20_000);
            assertThat(quadruples(1, 1).deferred().sum().explain().toString()).contains("loop nest", "in use");
            Thread.currentThread().interrupt();
            Throwable thrown = catchThrowable(quadruples(1, 4_000)::sum);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(thrown).isInstanceOf(CancellationException.class);
        });
    }

    private static PLongArray quadruples(int rows, int n) {
        return PArray.indices(rows)
                .mapToLong(i -> PArray.indices(n)
                        .mapToLong(j -> PArray.indices(n)
                                .mapToLong(k -> PArray.indices(n)
                                        .filter(l -> (i * j + k * l) % 7 == 0)
                                        .count())
                                .sum())
                        .sum());
    }

    @Test
    void aFailureOnAWorkerShowsItsCaller() {
        onGangOf(2, () -> {
            Thread caller = Thread.currentThread();
            CountDownLatch both = new CountDownLatch(2);
            CountDownLatch statements = new CountDownLatch(2);
            Dataflow flow = new Dataflow();
            flow.let("one", () -> failUnlessOn(caller, statements));
            flow.let("other", () -> failUnlessOn(caller, statements));
            List<Throwable> failures = List.of(
                    catchThrowable(() -> PArray.indices(2)
                            .map(_ -> failUnlessOn(caller, both))
                            .sum()),
                    catchThrowable(flow::run));
            assertThat(failures)
                    .allSatisfy(failure -> assertThat(failure.getStackTrace())
                            .extracting(StackTraceElement::getMethodName)
                            .startsWith("failUnlessOn")
                            .contains("aFailureOnAWorkerShowsItsCaller"));
            int frames = failures.getLast().getStackTrace().length;
            assertThat(catchThrowable(flow::run).getStackTrace()).hasSize(frames);
        });
    }

    private static int failUnlessOn(Thread caller, CountDownLatch meeting) {
        if (Threads.arriveAndAwait(meeting) && !Thread.currentThread().equals(caller)) {
            throw new IllegalStateException("on a worker");
        }
        return 0;
    }

    interface Weight {
        double of(int index);
    }

    private static double weighted(int length, Weight weight) {
        return PArray.indices(length)
                .mapToDouble(i -> weight == null ? 1 : weight.of(i))
                .sum();
    }

    private static double checked(int length, int bad) {
        return PArray.indices(length)
                .mapToDouble(i -> {
                    if (i >= bad) {
                        throw new IllegalArgumentException(Messages.describe(i));
                    }
                    return 1;
                })
                .sum();
    }

    static final class Table {
        static double scale = 0.5;
        static final double TOTAL = weighted(5_000_000, new Weight() {
            @Override
            public double of(int index) {
                return scale;
            }
        });
    }

    static final class Messages {
        static final Throwable FAILURE = catchThrowable(() -> checked(5_000_000, 2_500_000));

        static String describe(int index) {
            return "bad " + index;
        }
    }

    @Test
    void whatHotCallsProvedDoesNotHoldUpAStaticInitialiser() {
        try (Gang gang = Gang.of(2)) {
            PContext.current().withGang(gang).withSimd(Simd.EAGER).run(() -> {
                for (int call = 0; call < 3; call++) {
                    assertThat(weighted(1_000_000, null) + checked(1_000_000, 1_000_000))
                            .isEqualTo(2_000_000);
                }
                long before = gang.synchronisations();
                assertThat(Table.TOTAL).isEqualTo(2_500_000);
                assertThat(Messages.FAILURE).hasMessage("bad 2500000");
                assertThat(gang.synchronisations()).isEqualTo(before);
            });
        }
    }
}
