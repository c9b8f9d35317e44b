package dev.parray.server;

import static dev.parray.Threads.onGangOf;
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
import java.time.Duration;
import java.util.function.LongSupplier;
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
        onGangOf(3, () -> assertCollected(PContext.current().withSimd(simd).call(MemoryTest::deployAndUse)));
    }

    @Test
    void noInputIsKept() {
        onGangOf(3, () -> assertCollected(sumSomething()));
    }

    @Test
    void aShortSoakFindsNoWrongAnswer() throws InterruptedException {
        assertThat(new Soak().runFor(Duration.ofSeconds(2))).isPositive();
    }

    private static void assertCollected(WeakReference<?> reference) {
        for (int round = 0; round < 10 && !reference.refersTo(null); round++) {
            System.gc();
            Elements.work(10);
        }
        assertThat(reference.get()).isNull();
    }

    private static WeakReference<long[]> sumSomething() {
        long[] values = new long[1_000_000];
        for (int call = 0; call < 100; call++) {
            assertThat(PArray.of(values).map(x -> x + values.length).sum()).isEqualTo(1_000_000_000_000L);
        }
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
