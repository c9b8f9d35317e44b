package dev.parray.properties;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** What jqwik draws and shrinks: a length, a seed, and a seed for each step of an expression. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
abstract class Generated {
    @Provide
    Arbitrary<Integer> length() {
        return Arbitraries.of(Dice.LENGTHS);
    }

    @Provide
    Arbitrary<Long> seed() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Provide
    Arbitrary<List<Long>> steps() {
        return seed().list().ofMaxSize(7).withSizeDistribution(RandomDistribution.uniform());
    }
}
