package dev.parray.integrations;

import dev.parray.benchmarks.harness.Peer;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

final class Peers {
    private Peers() {}

    /** Gives a peer's JVM the access that this one has, which Arrow and Spark need. */
    static Peer withAccess(Peer peer, int warmUpMillis) {
        Peer result = peer.warmingUp(warmUpMillis);
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.startsWith("--add-opens") || option.startsWith("--enable-native-access")) {
                result = result.withOption(option);
            }
        }
        return result;
    }

    static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
