package dev.parray.fusion.policy;

/** Stands still until a test moves it. */
final class FakeClock extends Clock {
    private long nanos;

    void advance(long by) {
        nanos += by;
    }

    @Override
    public long now() {
        return nanos;
    }
}
