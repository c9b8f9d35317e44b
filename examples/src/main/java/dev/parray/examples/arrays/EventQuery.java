package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PLongArray;

/** A query over ragged data, from particle physics: select within each event, form pairs, and fill a histogram. */
public final class EventQuery {
    public static final double LEAST_MOMENTUM = 20;
    public static final double GREATEST_MASS = 200;

    private EventQuery() {}

    /** The counts of {@link #pairMasses} in equal bins from 0 to {@link #GREATEST_MASS}. */
    public static PLongArray spectrum(Muons muons, int bins) {
        return pairMasses(muons).histogram(0, GREATEST_MASS, bins);
    }

    /** The mass of every pair of fast, oppositely charged muons of one event, lazily. */
    public static PDoubleArray pairMasses(Muons muons) {
        int[] charge = muons.charge();
        return PArray.indices(charge.length)
                .segmentByOffsets(muons.offsets())
                .map(event -> event.filter(muon -> muons.transverseMomentum(muon) > LEAST_MOMENTUM))
                .flatMapToDouble(fast -> fast.filter(muon -> charge[muon] > 0)
                        .flatMapToDouble(positive -> fast.filter(muon -> charge[muon] < 0)
                                .mapToDouble(negative -> muons.invariantMass(positive, negative))));
    }
}
