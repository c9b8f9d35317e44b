package dev.parray;

import dev.parray.fusion.exec.Settings;
import dev.parray.gang.Gang;
import dev.parray.gang.bridge.Gangs;
import dev.parray.gang.work.Scope;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where and how pipelines and tasks run. A context is immutable, and takes effect only inside {@link #call} or
 * {@link #run}. The one in force when a terminal operation runs decides, not the one where the array was built, and
 * nested work inherits it on whichever thread it runs. Every method here takes constant time.
 *
 * {@snippet :
 * try (Gang gang = Gang.of(4)) {
 *     long sum = PContext.current().withGang(gang).withSimd(Simd.OFF).call(() -> xs.sum());
 * }
 * }
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
public final class PContext {
    private final Gang gang;
    private final Simd simd;
    private final boolean fastMath;

    private PContext(Gang gang, Simd simd, boolean fastMath) {
        this.gang = gang;
        this.simd = simd;
        this.fastMath = fastMath;
    }

    /**
     * Returns the context in force. Outside any {@link #call} that is the {@linkplain Gang#shared() shared gang}, the
     * SIMD mode of the system property {@code parray.simd}, and no fast math.
     *
     * @throws IllegalArgumentException if {@code parray.threads} or {@code parray.simd} is malformed
     */
    public static PContext current() {
        Scope scope = Scope.current();
        Settings settings = Settings.of(scope);
        return new PContext(Gangs.of(scope), Simd.of(settings.simd()), settings.fastMath());
    }

    /**
     * Returns the context in force, but with all work on the calling thread: for functions that need its locks or
     * thread-locals. Results have the same bits as on any gang.
     */
    public static PContext sequential() {
        return current().withGang(Gang.of(1));
    }

    /** Returns this context with work running on {@code gang}. */
    public PContext withGang(Gang gang) {
        return new PContext(Objects.requireNonNull(gang, "gang"), simd, fastMath);
    }

    /** Returns this context with another SIMD mode. */
    public PContext withSimd(Simd simd) {
        return new PContext(gang, Objects.requireNonNull(simd, "simd"), fastMath);
    }

    /**
     * Returns this context with fast math on or off. When on, {@code Math.exp}, {@code log}, {@code sin} and their kin
     * may use the Vector API's versions, which differ in the last bit, so results are no longer the same on every run.
     */
    public PContext withFastMath(boolean fastMath) {
        return new PContext(gang, simd, fastMath);
    }

    /** Returns the gang that work runs on. */
    public Gang gang() {
        return gang;
    }

    /** Returns the SIMD mode. */
    public Simd simd() {
        return simd;
    }

    /** Returns whether fast math is on. */
    public boolean fastMath() {
        return fastMath;
    }

    /**
     * Calls {@code body} on this thread with this context in force, and returns its result.
     *
     * @throws IllegalStateException if the gang is closed
     */
    public <T extends @Nullable Object> T call(Supplier<T> body) {
        Objects.requireNonNull(body, "body");
        Settings settings = Settings.inside(Scope.current(), simd.mode, fastMath);
        return Scope.call(Gangs.crewOf(gang), settings, body);
    }

    /**
     * Runs {@code body} on this thread with this context in force.
     *
     * @throws IllegalStateException if the gang is closed
     */
    public void run(Runnable body) {
        Objects.requireNonNull(body, "body");
        call(() -> {
            body.run();
            return Boolean.TRUE;
        });
    }

    @Override
    public String toString() {
        return "PContext[gang=" + gang + ", simd=" + simd + ", fastMath=" + fastMath + "]";
    }
}
