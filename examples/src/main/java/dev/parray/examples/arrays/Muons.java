package dev.parray.examples.arrays;

/**
 * The muons of many collision events, as columns. Momenta and energies are in GeV.
 *
 * @param offsets event {@code e} has the muons from {@code offsets[e]} up to {@code offsets[e + 1]}
 */
@SuppressWarnings("ArrayRecordComponent") // Lambdas index the columns, and nothing compares two of these.
public record Muons(int[] offsets, double[] px, double[] py, double[] pz, double[] energy, int[] charge) {
    /** The momentum across the beam. */
    public double transverseMomentum(int muon) {
        return Math.sqrt(px[muon] * px[muon] + py[muon] * py[muon]);
    }

    /** The mass of the particle that would have decayed into these two. */
    public double invariantMass(int first, int second) {
        double x = px[first] + px[second];
        double y = py[first] + py[second];
        double z = pz[first] + pz[second];
        double total = energy[first] + energy[second];
        return Math.sqrt(total * total - x * x - y * y - z * z);
    }
}
