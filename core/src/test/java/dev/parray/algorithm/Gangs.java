package dev.parray.algorithm;

import dev.parray.Threads;

/** Runs a check on gangs of several sizes. */
final class Gangs {
    private Gangs() {}

    static void onEach(Runnable check) {
        for (int threads : new int[] {1, 2, 7}) {
            Threads.onGangOf(threads, check);
        }
    }
}
