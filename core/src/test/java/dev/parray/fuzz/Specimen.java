package dev.parray.fuzz;

import dev.parray.fuzz.Expressions.Helper;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** One random lambda, as the source of a class whose method {@code create} makes it. It depends on the seed alone. */
record Specimen(long seed, Numeric parameter, Numeric result, String source) {
    private static final String CLASS = """
            import dev.parray.fuzz.Surroundings; import dev.parray.fuzz.Surroundings.*; import dev.parray.function.*;
            public class %s {
            public static %s create(Surroundings around) {
            %s
            return x -> %s;
            }
            private static %s helper(Surroundings around, %s x) {
            %s
            %s
            }
            }
            """;
    private static final String CAPTURES = """
            int intCapture = around.ints[9]; long longCapture = around.longs[9]; float floatCapture = around.floats[9];
            double doubleCapture = around.doubles[9]; int[] ints = around.ints; long[] longs = around.longs;
            float[] floats = around.floats; double[] doubles = around.doubles; Pair pair = around.pair;""";

    static Specimen of(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Numeric parameter = Numeric.any(random);
        Numeric result = Numeric.any(random);
        Helper helper = new Helper("helper", Numeric.any(random), Numeric.any(random));
        String source = CLASS.formatted(
                className(seed),
                interfaceName(parameter, result),
                CAPTURES,
                Bodies.write(random, List.of(helper), parameter, result),
                helper.result(),
                helper.parameter(),
                CAPTURES,
                Bodies.write(random, List.of(), helper.parameter(), helper.result()));
        return new Specimen(seed, parameter, result, source);
    }

    String className() {
        return className(seed);
    }

    private static String className(long seed) {
        return "Specimen" + seed;
    }

    private static String interfaceName(Numeric parameter, Numeric result) {
        return "P" + parameter.title() + (parameter == result ? "UnaryOperator" : "To" + result.title() + "Function");
    }
}
