package dev.parray.benchmarks.harness;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import java.util.function.Predicate;

/** The timings of one case at one size. The first is the subject's, and so are the measures. */
record Row(Case job, int size, SequencedMap<Peer, Timing> timings, Map<Measure, Double> measures) {
    Timing subject() {
        return timings.firstEntry().getValue();
    }

    String subjectName() {
        return timings.firstEntry().getKey().name();
    }

    /** The timings of all but the subject. */
    Map<Peer, Timing> peers() {
        SequencedMap<Peer, Timing> peers = new LinkedHashMap<>(timings);
        peers.pollFirstEntry();
        return peers;
    }

    Optional<Double> measure(Measure measure) {
        return Optional.ofNullable(measures.get(measure));
    }

    /** How many times faster the subject is than the fastest of the chosen peers, if any of them ran. */
    OptionalDouble speedUp(Predicate<Peer> chosen) {
        return peers().entrySet().stream()
                .filter(entry -> chosen.test(entry.getKey()))
                .mapToDouble(entry -> entry.getValue().nanos() / subject().nanos())
                .min();
    }

    /** How many times faster one peer is than the other, if both ran. */
    OptionalDouble speedUp(Suite.Comparison comparison) {
        Timing peer = timings.get(comparison.peer());
        Timing other = timings.get(comparison.other());
        return peer == null || other == null ? OptionalDouble.empty() : OptionalDouble.of(other.nanos() / peer.nanos());
    }
}
