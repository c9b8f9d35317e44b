package dev.parray.fusion.kernel;

import dev.parray.fusion.nest.Nest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What this module is told of the one that runs it, and tells it. */
public abstract class Embedder {
    private static volatile @Nullable Embedder installed;

    protected Embedder() {}

    /** Must be called before any pass is planned. */
    public static void install(Embedder embedder) {
        installed = embedder;
    }

    static Embedder get() {
        return Objects.requireNonNull(installed);
    }

    protected abstract Nest.Runner runner();

    /** A class has been generated for {@code step}; {@code form} is scalar, lifted or check. */
    protected abstract void kernelMade(Step step, String form, long nanos);

    /** A hot pass has switched to its lifted kernels, or will not, for the given reason. */
    protected abstract void tierDecided(Pass pass, boolean switched, String reason);

    /** A pass is hot, and this JVM cannot run SIMD kernels. */
    protected abstract void simdUnavailable(String reason);
}
