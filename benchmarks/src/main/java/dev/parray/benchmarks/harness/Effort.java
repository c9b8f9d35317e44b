package dev.parray.benchmarks.harness;

import java.util.List;

/** How much machine time a run may take. */
enum Effort {
    /** Every twelfth case, at one size. */
    QUICK(1, 3, 40, 1000),
    STANDARD(1, 3, 80, 4000),
    THOROUGH(3, 10, 300, 12_000);

    final int warmUpFactor;
    final int samples;
    final int millisPerSample;

    /** How long a {@link WarmUp} is watched. */
    final int millisToWatch;

    Effort(int warmUpFactor, int samples, int millisPerSample, int millisToWatch) {
        this.warmUpFactor = warmUpFactor;
        this.samples = samples;
        this.millisPerSample = millisPerSample;
        this.millisToWatch = millisToWatch;
    }

    boolean includes(int caseIndex) {
        return this != QUICK || caseIndex % 12 == 0;
    }

    List<Integer> sizesOf(Case job) {
        if (this != QUICK) {
            return job.sizes();
        }
        return List.of(job.sizes().stream()
                .filter(size -> size >= Case.LARGE)
                .findFirst()
                .orElse(job.sizes().getLast()));
    }
}
