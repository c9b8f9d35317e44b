package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import java.util.function.IntConsumer;

/** Heat spreading along a rod whose ends keep their temperatures. Two arrays take turns as source and destination. */
public final class HeatStencil {
    /** The share of a difference that flows to a neighbour in one step. Above one half the scheme is unstable. */
    public static final double DIFFUSION = 0.25;

    private HeatStencil() {}

    /** The temperatures after some steps, in a new array. */
    public static double[] after(double[] initial, int steps, IntConsumer progress) {
        double[] current = initial.clone();
        double[] next = initial.clone();
        for (int step = 0; step < steps && initial.length > 2; step++) {
            interior(current).into(next, 1);
            double[] spare = current;
            current = next;
            next = spare;
            progress.accept(step + 1);
        }
        return current;
    }

    /** All cells but the two ends, one step later, lazily. */
    public static PDoubleArray interior(double[] heat) {
        return PArray.indices(1, heat.length - 1)
                .mapToDouble(i -> heat[i] + DIFFUSION * (heat[i - 1] - 2 * heat[i] + heat[i + 1]));
    }
}
