package dev.parray.fusion.exec;

import dev.parray.fusion.codegen.Nest;
import dev.parray.fusion.expr.Birthplace;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.policy.Clock;
import dev.parray.gang.work.Scope;
import org.jspecify.annotations.Nullable;

/** What a terminal operation and the work nested in it run under: the attachment of their {@link Scope}. Immutable. */
public final class Settings implements Nest.Surroundings, Birthplace.Holder {
    private static final String SIMD_PROPERTY = "parray.simd";

    /** Not made by a static initialiser, so that a malformed property gets the same clear error on every use. */
    private static @Nullable Settings defaults;

    private final SimdMode simd;
    private final boolean fastMath;
    private final @Nullable Captured captured;
    private final Clock clock;
    private final Observer observer;

    /** Makes settings from their parts. */
    private Settings(SimdMode simd, boolean fastMath, @Nullable Captured captured, Clock clock, Observer observer) {
        this.simd = simd;
        this.fastMath = fastMath;
        this.captured = captured;
        this.clock = clock;
        this.observer = observer;
    }

    /**
     * Returns the settings of {@code scope}, or the defaults if it has none.
     *
     * @throws IllegalArgumentException if the defaults are needed and {@code parray.simd} is malformed
     */
    public static Settings of(Scope scope) {
        if (scope.attachment() instanceof Settings attached) {
            return attached;
        }
        Settings settings = defaults;
        if (settings == null) {
            settings = new Settings(
                    parseSimd(System.getProperty(SIMD_PROPERTY, "auto")), false, null, Clock.SYSTEM, Observer.NONE);
            defaults = settings;
        }
        return settings;
    }

    static SimdMode parseSimd(String text) {
        for (SimdMode simd : SimdMode.values()) {
            if (simd.name().equalsIgnoreCase(text.strip())) {
                return simd;
            }
        }
        throw new IllegalArgumentException(
                "The system property " + SIMD_PROPERTY + " must be auto, off or eager, not \"" + text + "\"");
    }

    /** Returns settings for work inside {@code scope}, which keep what that has stored. The defaults are not read. */
    public static Settings inside(Scope scope, SimdMode simd, boolean fastMath) {
        return scope.attachment() instanceof Settings enclosing
                ? new Settings(simd, fastMath, enclosing.captured, enclosing.clock, enclosing.observer)
                : new Settings(simd, fastMath, null, Clock.SYSTEM, Observer.NONE);
    }

    /** Returns these settings with another clock. */
    public Settings withClock(Clock other) {
        return new Settings(simd, fastMath, captured, other, observer);
    }

    /** Returns when SIMD kernels are used. */
    public SimdMode simd() {
        return simd;
    }

    /** Returns whether results may differ in the last bit between kernels. */
    public boolean fastMath() {
        return fastMath;
    }

    /** Returns what the enclosing terminal operation has stored for the lambdas that it calls, if anything. */
    @Nullable
    Captured captured() {
        return captured;
    }

    /** Returns these settings with another {@link #captured()}. */
    public Settings withCaptured(Captured captured) {
        return new Settings(simd, fastMath, captured, clock, observer);
    }

    /** Returns the clock by which passes are shared and kernels are chosen. */
    public Clock clock() {
        return clock;
    }

    /** Returns these settings with another observer. */
    public Settings withObserver(Observer other) {
        return new Settings(simd, fastMath, captured, clock, other);
    }

    Observer observer() {
        return observer;
    }

    @Override
    public Node storedOrLazyForm(Node node) {
        KeptArray kept = captured == null ? null : captured.find(node);
        return kept == null ? node : kept.storedOrLazyForm();
    }

    @Override
    public @Nullable Birthplace birthplace() {
        return captured == null ? null : captured.birthplace;
    }
}
