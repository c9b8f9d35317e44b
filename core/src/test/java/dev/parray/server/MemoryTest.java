package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static dev.parray.run.Observed.heat;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.task.Dataflow;
import dev.parray.task.Par;
import dev.parray.task.Value;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a call leaves behind. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MemoryTest {
    @ParameterizedTest
    @EnumSource(Simd.class)
    void anApplicationsLoaderIsCollectedWhileTheGangLives(Simd simd) {
        assertCollectedWhileTheWorkersLive(
                () -> PContext.current().withSimd(simd).call(MemoryTest::deployAndUse));
    }

    @Test
    void noInputIsKept() {
        assertCollectedWhileTheWorkersLive(MemoryTest::sumSomething);
    }

    @Test
    void aShortSoakFindsNoWrongAnswer() throws InterruptedException {
        Soak soak = new Soak();
        assertThat(soak.runUntil(() -> soak.rarestOutcome() >= 100)).isPositive();
    }

    /** A worker that retires lets go of everything, so an attempt during which one did proves nothing. */
    private static void assertCollectedWhileTheWorkersLive(Supplier<WeakReference<?>> use) {
        onGangOf(
                3,
                () -> repeatUntil(() -> {
                    Set<Thread> threads = Elements.meet(
                            3, work -> Par.run(() -> work.accept(0), () -> work.accept(1), () -> work.accept(2)));
                    WeakReference<?> reference = use.get();
                    while (!reference.refersTo(null) && threads.stream().allMatch(Thread::isAlive)) {
                        System.gc();
                        Elements.work(10);
                    }
                    return threads.stream().allMatch(Thread::isAlive);
                }));
    }

    private static WeakReference<long[]> sumSomething() {
        long[] values = new long[1_000_000];
        PLongArray shifted = PArray.of(values).map(x -> x + values.length);
        heat(() -> shifted.deferred().sum());
        assertThat(shifted.sum()).isEqualTo(1_000_000_000_000L);
        return new WeakReference<>(values);
    }

    private static WeakReference<ClassLoader> deployAndUse() {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader = new ApplicationLoader()) {
            thread.setContextClassLoader(loader);
            LongSupplier application = (LongSupplier) loader.loadClass(Application.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(application.getClass().getClassLoader()).isSameAs(loader);
            assertThat(application.getAsLong()).isEqualTo(new Application().getAsLong());
            return new WeakReference<>(loader);
        } catch (IOException | ReflectiveOperationException e) {
            throw new AssertionError(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Defines its own copy of the application, and leaves the library to its parent. */
    private static final class ApplicationLoader extends URLClassLoader {
        ApplicationLoader() {
            super(
                    new URL[] {
                        Application.class.getProtectionDomain().getCodeSource().getLocation()
                    },
                    PArray.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(MemoryTest.class.getName())) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    public static final class Application implements LongSupplier {
        @Override
        public long getAsLong() {
            heat(() -> PArray.range(0, 200_000).map(x -> x * 5).deferred().sum());
            long total = 0;
            for (int call = 0; call < 12; call++) {
                PLongArray evens = PArray.range(0, 200_000).filter(x -> x % 2 == 0);
                PLongArray plain = PArray.range(0, 200);
                total += Par.both(
                        () -> evens.map(x -> x * 3).sum(),
                        () -> evens.mapToObj(x -> this).count(),
                        Long::sum);
                total += plain.zipWith(plain.map(x -> -x), (x, y) -> x * y).reduce(0, (x, y) -> x ^ y);
                total +=
                        plain.map(i -> PArray.range(0, i).map(x -> x & i).sum()).sum();
            }
            Dataflow flow = new Dataflow();
            Value<Long> one = flow.let("one", () -> 1L);
            Value<Long> two = flow.let("two", () -> one.get() + 1);
            flow.run();
            return total + two.get();
        }
    }
}
