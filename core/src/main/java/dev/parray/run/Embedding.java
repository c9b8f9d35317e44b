package dev.parray.run;

import dev.parray.fusion.kernel.Embedder;
import dev.parray.fusion.kernel.Pass;
import dev.parray.fusion.kernel.Step;
import dev.parray.fusion.nest.Nest;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.tree.Node;
import dev.parray.gang.work.Recorder;
import dev.parray.gang.work.Scope;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells the fusion module about this one, and turns what it reports into JFR events and one log line. */
final class Embedding extends Embedder {
    private final AtomicBoolean warned = new AtomicBoolean();

    @Override
    protected Nest.Runner runner() {
        return new Nest.Runner(Terminals.class, node -> {
            Captured captured = Captured.of(Settings.of(Scope.current()));
            return captured == null ? node : captured.storedOrLazyForm((Node) node);
        });
    }

    @Override
    protected void kernelMade(Step step, String form, long nanos) {
        if (Recorder.isOn()) {
            KernelMadeEvent.record(Stage.describe(step.stages()), form, nanos);
        }
    }

    @Override
    protected void tierDecided(Pass pass, boolean switched, String reason) {
        if (Recorder.isOn()) {
            TierDecidedEvent.record(Stage.describe(pass.stages()), switched, reason);
        }
    }

    @Override
    protected void simdUnavailable(String reason) {
        if (!warned.getAndSet(true)) {
            System.getLogger("dev.parray").log(System.Logger.Level.WARNING, "PArray runs without SIMD: " + reason);
        }
    }
}
