package dev.parray.benchmarks.untuned;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.ByteOrder.nativeOrder;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.MAX;

import dev.parray.benchmarks.harness.Chunks;
import dev.parray.gang.Gang;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The jobs over floats with the Vector API. They know that no value is NaN. */
final class HandFloats {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> HALF =
            FLOATS.withShape(VectorShape.forBitSize(FLOATS.vectorBitSize() / 2));
    private static final float[][] BUFFERS = new float[Gang.shared().threads()][Chunks.GRAIN];

    private HandFloats() {}

    static float[] blend(float[] a, float[] b, float[] blended) {
        Chunks.forEach(a.length, (_, from, to) -> {
            int i = from;
            for (; i <= to - FLOATS.length(); i += FLOATS.length()) {
                FloatVector.fromArray(FLOATS, a, i)
                        .mul(0.25f)
                        .add(FloatVector.fromArray(FLOATS, b, i).mul(0.75f))
                        .intoArray(blended, i);
            }
            for (; i < to; i++) {
                blended[i] = 0.25f * a[i] + 0.75f * b[i];
            }
        });
        return blended;
    }

    /** Adds in doubles, as every peer does. */
    static double hinge(float[] values) {
        return Chunks.merge(values.length, Double::sum, (from, to) -> {
            DoubleVector sums = DoubleVector.zero(DOUBLES);
            int i = from;
            for (; i <= to - HALF.length(); i += HALF.length()) {
                FloatVector excess = FloatVector.fromArray(HALF, values, i).sub(0.5f);
                sums = sums.add(excess.mul(excess).blend(0f, excess.lt(0f)).convertShape(F2D, DOUBLES, 0));
            }
            double sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += FloatingPipelines.squaredHinge(values[i]);
            }
            return sum;
        });
    }

    static long peak(MemorySegment values, int n) {
        return Chunks.mergeLongs(n, (i, j) -> higher(values, i, j), (from, to) -> {
            long best = from;
            float highest = values.getAtIndex(JAVA_FLOAT, best);
            int i = from;
            for (; i <= to - FLOATS.length(); i += FLOATS.length()) {
                FloatVector x = FloatVector.fromMemorySegment(FLOATS, values, (long) i * Float.BYTES, nativeOrder());
                // A new record is rare, so the branch is predicted and the loop carries no dependency.
                if (x.compare(GT, highest).anyTrue()) {
                    highest = x.reduceLanes(MAX);
                    best = i + (long) x.eq(highest).firstTrue();
                }
            }
            for (; i < to; i++) {
                best = higher(values, best, i);
            }
            return best;
        });
    }

    private static long higher(MemorySegment values, long i, long j) {
        float x = values.getAtIndex(JAVA_FLOAT, i);
        float y = values.getAtIndex(JAVA_FLOAT, j);
        return x == y ? Math.min(i, j) : x > y ? i : j;
    }

    /** So little is kept that one pass into pieces, which are then joined, beats counting first. */
    static float[] outliers(float[] values) {
        float[][] pieces = new float[Math.ceilDiv(values.length, Chunks.GRAIN)][];
        Chunks.forEach(values.length, (seat, from, to) -> {
            for (int grain = from; grain < to; grain += Chunks.GRAIN) {
                int count = compress(values, grain, Math.min(grain + Chunks.GRAIN, to), BUFFERS[seat]);
                pieces[grain / Chunks.GRAIN] = Arrays.copyOf(BUFFERS[seat], count);
            }
        });
        int length = 0;
        for (float[] piece : pieces) {
            length += piece.length;
        }
        float[] kept = new float[length];
        int next = 0;
        for (float[] piece : pieces) {
            System.arraycopy(piece, 0, kept, next, piece.length);
            next += piece.length;
        }
        return kept;
    }

    private static int compress(float[] values, int from, int to, float[] buffer) {
        int count = 0;
        int i = from;
        for (; i <= to - FLOATS.length(); i += FLOATS.length()) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, i);
            VectorMask<Float> keep = x.compare(GT, 0.99f);
            x.compress(keep).intoArray(buffer, count);
            count += keep.trueCount();
        }
        for (; i < to; i++) {
            buffer[count] = values[i];
            count += values[i] > 0.99f ? 1 : 0;
        }
        return count;
    }
}
