package dev.parray.properties;

import dev.parray.PContext;
import dev.parray.Simd;
import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.policy.Clock;
import dev.parray.gang.Gang;
import dev.parray.gang.work.Scope;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The ways of running that must all give the same bits. */
public enum Configuration {
    SCALAR_ON_1(Simd.OFF, 1),
    SCALAR_ON_2(Simd.OFF, 2),
    SCALAR_ON_7(Simd.OFF, 7),
    SIMD_ON_1(Simd.EAGER, 1),
    SIMD_ON_2(Simd.EAGER, 2),
    SIMD_ON_7(Simd.EAGER, 7),
    CHANGING_TIERS_ON_3(Simd.AUTO, 3);

    private final Simd simd;
    private final int threads;

    Configuration(Simd simd, int threads) {
        this.simd = simd;
        this.threads = threads;
    }

    public <T> T call(Supplier<T> body) {
        PContext context = PContext.current().withGang(Gangs.of(threads)).withSimd(simd);
        return context.call(simd == Simd.AUTO ? () -> Impatient.call(body) : body);
    }

    /**
     * Makes a pass hot after its first range, and shows both kernels as equally fast. So a long call goes from scalar code
     * to the trial, whose slices alternate between the kernels, and on to the lifted one.
     */
    private static final class Impatient extends Clock {
        private final ThreadLocal<long[]> ticks = ThreadLocal.withInitial(() -> new long[1]);

        static <T> T call(Supplier<T> body) {
            return Scope.call(
                    Scope.current().crew(), Settings.of(Scope.current()).withClock(new Impatient()), body);
        }

        @Override
        public long now() {
            return ticks.get()[0] += 1_000;
        }

        @Override
        public long hotNanos() {
            return 0;
        }
    }

    private static final class Gangs {
        private static final Map<Integer, Gang> BY_SIZE = new ConcurrentHashMap<>();

        static Gang of(int threads) {
            return BY_SIZE.computeIfAbsent(threads, Gang::of);
        }
    }
}
