package dev.parray.benchmarks.gang;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Peer;
import java.util.List;
import java.util.function.LongSupplier;

/** The two kinds of pipeline that cost the gang differently. Both are cheap, which is the hard case for sharing. */
final class Sums {
    /** A difference of a tenth shows only once the compiler has given its processor back. */
    static final Peer GANG = Peer.PARRAY.warmingUp(2200);

    static final Peer ONE_THREAD = GANG.named("PArray, 1 thread").withOption("-Dparray.threads=1");

    private Sums() {}

    static LongSupplier lifted(int n) {
        long[] values = Inputs.longs(n, 1, 1000);
        return () -> PArray.of(values).filter(x -> x % 2 == 0).map(x -> x * x).sum();
    }

    /** The lambda calls code that the library cannot see into, so sharing it needs a look for static initialisers. */
    static LongSupplier opaque(int n) {
        int[] keys = Inputs.ints(n, 1, 3);
        List<String> names = List.of("one", "three", "eleven");
        return () -> PArray.of(keys).map(key -> names.get(key).length()).sum();
    }
}
