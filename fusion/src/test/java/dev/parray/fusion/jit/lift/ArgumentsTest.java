package dev.parray.fusion.jit.lift;

import static dev.parray.fusion.jit.lift.Lifted.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.Garbage;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
    private static final List<String> INITIALISED = new ArrayList<>();
    private static long offset;

    private static final class Settings {
        long factor = 2;
        Settings next;
    }

    private static final class Late {
        static final long VALUE = Long.parseLong("42");

        static {
            INITIALISED.add("Late");
        }
    }

    private static final class LateHelper {
        static final boolean ADDED = INITIALISED.add("LateHelper");

        static long twice(long x) {
            return 2 * x;
        }
    }

    /** Is loaded a second time, by a loader that is then dropped. */
    public static final class Plugin implements LongUnaryOperator {
        private static final long[] TABLE = {1, 2};
        private final Object self = this;

        @Override
        public long applyAsLong(long x) {
            LongUnaryOperator lookUp = index -> TABLE[(int) index & 1];
            return self instanceof Plugin ? lookUp.applyAsLong(x) : 0;
        }
    }

    @Test
    void fieldsAndCapturesAreReadAnewOnEveryCall() throws Refusal {
        Settings settings = new Settings();
        Lifted lifted = check(scaling(settings, 1.5f));
        settings.factor = 7;
        offset = 100;
        lifted.assertComputes(scaling(settings, -2f));
    }

    @Test
    void aFieldIsNeverReadAheadOfItsGuard() throws Refusal {
        Settings settings = new Settings();
        Lifted.Function function = x -> x > 30 ? settings.next.factor : settings.next == null ? 0 : 1;
        Lifted lifted = check(function);
        settings.next = settings;
        lifted.assertComputes(function);
    }

    @Test
    void anotherClassOfCapturedFunctionFailsTheGuard() throws Refusal {
        Lifted lifted = check(twice(adding(1)));
        lifted.assertComputes(twice(adding(5)));
        assertThat(lifted.read(twice(x -> -x))).isNull();
        assertThat(lifted.read(twice(null))).isNull();
    }

    @Test
    void liftingInitialisesNoClass() throws Refusal {
        Lifted.Function function = x -> x == 1 ? Late.VALUE : x == 2 ? LateHelper.twice(x) : x;
        Lifted lifted = Lifted.of(function);
        assertThat(lifted.run(function, 3, 4, 5, 6)).containsExactly(3, 4, 5, 6);
        assertThat(lifted.run(function, 1, 4, 5, 6)).isNull();
        assertThat(lifted.run(function, 2, 4, 5, 6)).isNull();
        assertThat(lifted.read(function).allInitialised()).isFalse();
        assertThat(INITIALISED).isEmpty();

        assertThat(function.applyAsLong(1) + function.applyAsLong(2)).isEqualTo(46);
        assertThat(lifted.run(function, 1, 2, 5, 6)).containsExactly(42, 4, 5, 6);
        assertThat(lifted.read(function).allInitialised()).isTrue();
    }

    @Test
    void aConstantIsGuardedByIdentity() throws Refusal {
        Lifted.Function function = x -> x;
        Lifted lifted = Lifted.of(function);
        TimeUnit[] unit = {TimeUnit.DAYS};
        Known derived = lifted.lifter.derive(lifted.arguments.root(0, function), _ -> unit[0]);
        assertThat(lifted.lifter.constant(derived)).isSameAs(TimeUnit.DAYS);
        assertThat(lifted.read(function)).isNotNull();
        unit[0] = TimeUnit.HOURS;
        assertThat(lifted.read(function)).isNull();
    }

    @Test
    void argumentsPinNoClassLoader() throws Exception {
        List<Arguments> kept = new ArrayList<>();
        WeakReference<ClassLoader> loader = liftPlugin(kept);
        assertThat(Garbage.isCollected(loader)).isTrue();
        assertThat(kept.getFirst().read(_ -> new Plugin())).isNull();
    }

    @Test
    void manyThreadsMayLiftFromOneClass() throws Exception {
        for (int round = 0; round < 20; round++) {
            try (URLClassLoader loader = pluginLoader();
                    ExecutorService threads = Executors.newFixedThreadPool(4)) {
                LongUnaryOperator plugin = plugin(loader);
                Callable<Lifted> lift = () -> new Lifted(plugin, 1, Intrinsics.NONE);
                for (Future<Lifted> lifted : threads.invokeAll(Collections.nCopies(4, lift))) {
                    lifted.get().assertComputes(plugin);
                }
            }
        }
    }

    private static URLClassLoader pluginLoader() {
        URL[] classes = {Plugin.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(classes, null);
    }

    private static LongUnaryOperator plugin(ClassLoader loader) throws ReflectiveOperationException {
        return (LongUnaryOperator)
                loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
    }

    private static WeakReference<ClassLoader> liftPlugin(List<Arguments> kept) throws Exception {
        try (URLClassLoader loader = pluginLoader()) {
            LongUnaryOperator plugin = plugin(loader);
            Lifted lifted = new Lifted(plugin, Lifted.LANES, Intrinsics.NONE);
            lifted.assertComputes(plugin);
            kept.add(lifted.arguments);
            return new WeakReference<>(loader);
        }
    }

    private static Lifted.Function scaling(Settings settings, float gain) {
        return x -> (long) (gain * (float) x) * settings.factor + offset;
    }

    private static Lifted.Function adding(long amount) {
        return x -> x + amount;
    }

    private static Lifted.Function twice(Lifted.Function function) {
        return x -> function.applyAsLong(function.applyAsLong(x));
    }
}
