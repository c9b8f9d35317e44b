package dev.parray.benchmarks.lambda;

import dev.parray.benchmarks.harness.Inputs;
import java.util.List;

final class Images {
    static final List<Workload> ALL = List.of(
            new Workload("grey scale", Images::greyScale),
            new Workload("alpha blend", Images::alphaBlend),
            new Workload("contrast with clamp", Images::contrast),
            new Workload("gamma by look-up table", Images::gamma),
            new Workload("Sobel edges", Images::sobel),
            new Workload("hue to RGB by switch", Images::hue),
            new Workload("transpose of a 2-D array", Images::transpose));

    private static final int WIDTH = 500;

    private Images() {}

    private static Job greyScale(int n) {
        return Job.map(pixels(n, 1), rgb -> {
            int grey = (int) (0.299f * channel(rgb, 2) + 0.587f * channel(rgb, 1) + 0.114f * channel(rgb, 0));
            return pack(grey, grey, grey);
        });
    }

    private static Job alphaBlend(int n) {
        int[] front = pixels(n, 1);
        int[] back = pixels(n, 2);
        int[] alpha = Inputs.ints(n, 3, 256);
        return Job.tabulate(n, i -> {
            int blended = 0;
            for (int c = 0; c < 3; c++) {
                int mixed = channel(front[i], c) * alpha[i] + channel(back[i], c) * (255 - alpha[i]);
                blended |= (mixed / 255) << (8 * c);
            }
            return blended;
        });
    }

    private static Job contrast(int n) {
        float gain = 1.4f;
        return Job.map(Inputs.ints(n, 1, 256), grey -> Math.clamp(Math.round((grey - 128) * gain) + 128L, 0, 255));
    }

    private static Job gamma(int n) {
        byte[] table = new byte[256];
        for (int level = 0; level < table.length; level++) {
            table[level] = (byte) (255 * Math.pow(level / 255.0, 1 / 2.2));
        }
        return Job.map(
                pixels(n, 1),
                rgb -> pack(
                        table[channel(rgb, 2)] & 0xff, table[channel(rgb, 1)] & 0xff, table[channel(rgb, 0)] & 0xff));
    }

    private static Job sobel(int n) {
        int[] grey = Inputs.ints(n + 2 * WIDTH + 2, 1, 256);
        return Job.tabulate(n, i -> {
            int middle = i + WIDTH;
            int bottom = middle + WIDTH;
            int across =
                    grey[i + 2] - grey[i] + 2 * (grey[middle + 2] - grey[middle]) + grey[bottom + 2] - grey[bottom];
            int down = grey[bottom] - grey[i] + 2 * (grey[bottom + 1] - grey[i + 1]) + grey[bottom + 2] - grey[i + 2];
            return Math.min(255, (int) Math.sqrt(across * across + down * down));
        });
    }

    private static Job hue(int n) {
        return Job.map(Inputs.ints(n, 1, 360), degrees -> {
            int rising = degrees % 60 * 255 / 60;
            int falling = 255 - rising;
            return switch (degrees / 60) {
                case 0 -> pack(255, rising, 0);
                case 1 -> pack(falling, 255, 0);
                case 2 -> pack(0, 255, rising);
                case 3 -> pack(0, falling, 255);
                case 4 -> pack(rising, 0, 255);
                case 5 -> pack(255, 0, falling);
                default -> throw new IllegalArgumentException("not a hue: " + degrees);
            };
        });
    }

    private static Job transpose(int n) {
        int height = Math.ceilDiv(n, WIDTH);
        int[][] image = new int[height][];
        for (int row = 0; row < height; row++) {
            image[row] = pixels(WIDTH, row);
        }
        return Job.tabulate(n, i -> image[i % height][i / height]);
    }

    private static int channel(int rgb, int index) {
        return (rgb >> (8 * index)) & 0xff;
    }

    private static int pack(int red, int green, int blue) {
        return red << 16 | green << 8 | blue;
    }

    private static int[] pixels(int n, int seed) {
        return Inputs.ints(n, seed, 1 << 24);
    }
}
