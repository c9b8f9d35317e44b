package dev.parray.benchmarks.lambda;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A named lambda, which makes its own inputs for a number of elements. */
record Workload(String name, IntFunction<Job> job) {
    static List<Workload> all() {
        return Stream.of(Finance.ALL, Physics.ALL, Hashing.ALL, Images.ALL, Statistics.ALL, Queries.ALL)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
