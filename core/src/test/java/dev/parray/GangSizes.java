package dev.parray;

/** Runs a check on gangs of several sizes. */
public final class GangSizes {
    private GangSizes() {}

    public static void onEach(Runnable check) {
        for (int threads : new int[] {1, 2, 7}) {
            Threads.onGangOf(threads, check);
        }
    }
}
