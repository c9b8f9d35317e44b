package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PIntArray;

/** The Mandelbrot set. The loop of each pixel runs in a lane of its own, until the last lane has escaped. */
public final class Mandelbrot {
    public static final double LEFT = -2.2;
    public static final double SPAN = 3.2;

    private Mandelbrot() {}

    /** For each pixel, row by row and lazily: the steps until its orbit escapes, or {@code limit} if it stays. */
    public static PIntArray escapeTimes(int width, int height, int limit) {
        if ((long) width * height > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(width + " x " + height + " is more than 2^31 - 1 pixels");
        }
        double scale = SPAN / width;
        double top = scale * height / 2;
        return PArray.indices(width * height).map(pixel -> {
            int row = pixel / width;
            int column = pixel % width;
            return escapeTime(LEFT + scale * column, top - scale * row, limit);
        });
    }

    public static int escapeTime(double real, double imaginary, int limit) {
        double x = 0;
        double y = 0;
        int steps = 0;
        while (steps < limit && x * x + y * y <= 4) {
            double nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
            steps++;
        }
        return steps;
    }

    /** As 0xRRGGBB: black inside the set, and from blue to white on the way towards it. */
    public static int colour(int escapeTime, int limit) {
        double closeness = Math.sqrt((double) escapeTime / limit);
        int red = (int) (255 * closeness);
        int green = (int) (255 * Math.min(1, 1.5 * closeness));
        int blue = (int) (255 * Math.min(1, 0.1 + 2.5 * closeness));
        return escapeTime == limit ? 0 : red << 16 | green << 8 | blue;
    }
}
