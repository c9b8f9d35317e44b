package dev.parray.properties;

import dev.parray.PContext;
import dev.parray.Simd;
import dev.parray.gang.Gang;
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
    SIMD_ON_7(Simd.EAGER, 7);

    private final Simd simd;
    private final int threads;

    Configuration(Simd simd, int threads) {
        this.simd = simd;
        this.threads = threads;
    }

    public <T> T call(Supplier<T> body) {
        return PContext.current().withGang(Gangs.of(threads)).withSimd(simd).call(body);
    }

    private static final class Gangs {
        private static final Map<Integer, Gang> BY_SIZE = new ConcurrentHashMap<>();

        static Gang of(int threads) {
            return BY_SIZE.computeIfAbsent(threads, Gang::of);
        }
    }
}
