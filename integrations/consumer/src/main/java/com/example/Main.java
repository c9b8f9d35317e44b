package com.example;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.Simd;

/** Runs a pipeline, and fails unless it gave the right sum by SIMD. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        long factor = 3;
        Deferred<Long> sum = PArray.range(0, 1_000_000)
                .filter(x -> x % 2 == 0)
                .map(x -> x * factor)
                .deferred()
                .sum();
        PContext.current().withSimd(Simd.EAGER).run(() -> {
            long value = sum.get();
            String plan = sum.explain().toString();
            if (value != 749_998_500_000L || !plan.contains("SIMD") || !plan.contains("in use")) {
                throw new AssertionError(value + " from\n" + plan);
            }
        });
        System.out.println("SIMD ran in " + (PArray.class.getModule().isNamed() ? "a module" : "the class path"));
    }
}
