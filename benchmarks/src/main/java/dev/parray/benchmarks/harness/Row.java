package dev.parray.benchmarks.harness;

import java.util.Map;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import java.util.function.Predicate;

/** The timings of one case at one size. The first is the subject's. */
record Row(Case job, int size, SequencedMap<Peer, Timing> timings) {
    Timing subject() {
        return timings.firstEntry().getValue();
    }

    /** How many times faster the subject is than the fastest of the chosen peers, if any of them ran. */
    OptionalDouble speedUp(Predicate<Peer> chosen) {
        return timings.entrySet().stream()
                .skip(1)
                .filter(entry -> chosen.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .mapToDouble(timing -> timing.nanos() / subject().nanos())
                .min();
    }
}
