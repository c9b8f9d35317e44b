package dev.parray.server;

import dev.parray.PArray;
import dev.parray.PLongArray;
import java.util.stream.LongStream;

/** Runs pipelines that all differ in shape, 100,000 unless told otherwise, and checks that memory levels off. */
final class ManyShapes {
    private static final int LENGTH = 5_000;
    private static final int REPORTS = 10;

    private ManyShapes() {}

    public static void main(String[] arguments) {
        int shapes = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000;
        Footprint settled = null;
        for (int report = 1, shape = 0; report <= REPORTS; report++) {
            while (shape < (long) shapes * report / REPORTS) {
                check(++shape);
            }
            Footprint footprint = Footprint.now();
            System.out.println(shape + " shapes: " + footprint);
            settled = report <= 2 ? footprint : settled;
            footprint.checkNotFarAbove(settled);
        }
    }

    /** The digits of {@code shape}, in base 4, choose the stages. */
    static void check(int shape) {
        PLongArray array = PArray.range(0, LENGTH);
        LongStream stream = LongStream.range(0, LENGTH);
        for (int rest = shape; rest > 0; rest /= 4) {
            switch (rest % 4) {
                case 0 -> {
                    array = array.map(x -> x + 7);
                    stream = stream.map(x -> x + 7);
                }
                case 1 -> {
                    array = array.map(x -> x * 3);
                    stream = stream.map(x -> x * 3);
                }
                case 2 -> {
                    array = array.map(x -> x ^ (x >>> 2));
                    stream = stream.map(x -> x ^ (x >>> 2));
                }
                default -> {
                    array = array.filter(x -> (x & 7) != 1);
                    stream = stream.filter(x -> (x & 7) != 1);
                }
            }
        }
        if (array.sum() != stream.sum()) {
            throw new AssertionError("Wrong sum for shape " + shape);
        }
    }
}
