package dev.parray.examples.cli;

import dev.parray.PContext;
import dev.parray.PIntArray;
import dev.parray.examples.arrays.CallOption;
import dev.parray.examples.arrays.HeatStencil;
import dev.parray.examples.arrays.Mandelbrot;
import dev.parray.examples.arrays.PrimeSieve;
import dev.parray.examples.input.Generated;
import dev.parray.examples.input.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The drivers of the programs that compute from a few numbers. */
final class NumericCommands {
    private NumericCommands() {}

    @Command(name = "primes", description = "Counts primes with the sieve of Eratosthenes.")
    static final class Primes extends Program {
        @Option(names = "--below", description = "The first number that is not looked at.")
        int limit = 100_000_000;

        @Override
        void run() {
            PIntArray primes = PrimeSieve.below(limit);
            print("%d primes below %d", primes.count(), limit);
            primes.max().ifPresent(largest -> print("the largest is %d", largest));
            explain("picking out the primes", primes::explain);
        }
    }

    @Command(name = "option", description = "Prices a European call option by Monte Carlo simulation.")
    static final class Price extends Program {
        private static final CallOption OPTION = new CallOption(100, 105, 0.05, 0.2, 1);

        @Option(names = "--paths", description = "How many paths to simulate.")
        int paths = 50_000_000;

        @Option(names = "--seed", description = "Which random numbers to use.")
        long seed = 1;

        @Option(names = "--fast-math", description = "Lets exp run as SIMD; the last digits may then vary.")
        boolean fastMath;

        @Override
        void run() {
            PContext.current().withFastMath(fastMath).run(() -> {
                CallOption.Estimate estimate = OPTION.estimate(paths, seed);
                print("%s%nprice %.6f, standard error %.6f", OPTION, estimate.price(), estimate.standardError());
                explain(
                        "the payoffs",
                        () -> OPTION.payoffs(paths, seed).deferred().sum().explain());
            });
        }
    }

    @Command(name = "heat", description = "Lets heat spread along a rod whose middle third starts at 100 degrees.")
    static final class Heat extends Program {
        @Option(names = "--cells", description = "Length of the rod.")
        int cells = 1_000_000;

        @Option(names = "--steps", description = "How many steps to take.")
        int steps = 1_000;

        @Override
        void run() {
            double[] heat = HeatStencil.after(Generated.rod(cells), steps, progressBy("step"));
            print("%d cells after %d steps, around the left edge of the hot part:", cells, steps);
            for (int cell = cells / 3 - 40; cell <= cells / 3 + 40; cell += 10) {
                if (cell >= 0 && cell < cells) {
                    print("cell %d: %.6f degrees", cell, heat[cell]);
                }
            }
            explain("a step", () -> HeatStencil.interior(heat).explain());
        }
    }

    @Command(name = "mandelbrot", description = "Draws the Mandelbrot set as a PNG.")
    static final class Fractal extends Program {
        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                description = "The file to write or replace.")
        Path output = Path.of("mandelbrot.png");

        @Option(names = "--width", description = "In pixels.")
        int width = 1600;

        @Option(names = "--height", description = "In pixels.")
        int height = 1200;

        @Option(names = "--steps", description = "After how many steps a point counts as inside.")
        int steps = 256;

        @Override
        void run() {
            int limit = steps;
            PIntArray colours =
                    Mandelbrot.escapeTimes(width, height, limit).map(time -> Mandelbrot.colour(time, limit));
            BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            colours.into(((DataBufferInt) image.getRaster().getDataBuffer()).getData());
            try (OutputStream stream = Files.newOutputStream(output)) {
                ImageIO.write(image, "png", stream);
            } catch (IOException failure) {
                throw new InputException(output, failure);
            }
            print("wrote %s, %d x %d", output, width, height);
            explain("the pixels", colours::explain);
        }
    }
}
