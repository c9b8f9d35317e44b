package dev.parray.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A benchmark means nothing unless its peers do the same job. */
class PeersAgreeTest {
    @TestFactory
    Stream<DynamicTest> everyPeerGivesTheSameAnswer() throws Exception {
        return Suites.all().stream()
                .flatMap(suite -> suite.cases().stream()
                        .map(job -> dynamicTest(
                                suite.name() + ": " + job.name(),
                                () -> job.sizes().stream()
                                        .map(size -> Math.min(size, Case.LARGE))
                                        .distinct()
                                        .forEach(size -> check(job, size)))));
    }

    private static void check(Case job, int size) {
        List<Entrant> entrants = job.prepare(size).entrants();
        // A fork finds its entrant by this name.
        assertThat(entrants).extracting(entrant -> entrant.peer().name()).doesNotHaveDuplicates();
        Object expected = entrants.getFirst().answer();
        for (int index = 1; index < entrants.size(); index++) {
            // Fresh inputs, or peers that fill and return the same array would agree whatever they wrote.
            Entrant entrant = job.prepare(size).entrants().get(index);
            assertThat(Answers.difference(expected, entrant.answer(), job.tolerance()))
                    .as("%s: %s at n = %d", job.name(), entrant.peer().name(), size)
                    .isEmpty();
        }
    }
}
