package dev.parray.benchmarks.lambda;

import dev.parray.PContext;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.ArrayList;
import java.util.List;

/** Every {@link Workload} under default settings, and Black-Scholes with fast math too. */
public final class LambdaSuite implements Suite {
    /** These kernels are large, and the JIT shares the processors with them while it compiles. */
    private static final Peer PARRAY = Peer.PARRAY.warmingUp(2_500);

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (Workload workload : Workload.all()) {
            cases.add(Case.of(workload.name(), n -> trial(workload.job().apply(n))));
        }
        cases.add(Case.of("Black-Scholes, fast math", n -> trial(withFastMath(Finance.blackScholes(n)))));
        return cases;
    }

    private static Trial trial(Job job) {
        return new Trial().add(PARRAY, job.parray()).add(Peer.PARALLEL_STREAM, job.stream());
    }

    private static Job withFastMath(Job job) {
        return new Job(() -> PContext.current().withFastMath(true).call(job.parray()), job.stream(), job.plan());
    }
}
