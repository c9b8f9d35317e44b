package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Merger.Path;
import dev.parray.fusion.jit.lift.Region.Arm;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.Loop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lifts one loop, which runs until no lane is active. A lane that leaves copies what it still needs to the variables of
 * its exit. So the variables that go round need no mask, and a counter stays uniform while lanes drop out.
 *
 * <p>Which variables there are, and which vary, is found by trying: the body is lifted on the hope that nothing varies,
 * and dropped and lifted again for as long as that proves too hopeful.
 */
final class LoopLifter {
    private final Context context;
    private final Builder builder;
    private final Activation activation;
    private final Loop loop;
    private final Path entry;
    private final CarriedFrame header;
    private final Map<BasicBlock, Exit> exits = new LinkedHashMap<>();
    /** Whether lanes may leave at different times. */
    private boolean diverges;
    /** Whether this attempt has found variables that it did not declare. */
    private boolean stale;

    private Block body;
    /** Lanes that hold all the active ones, and at least one. */
    private Lanes active;

    private static final class Exit {
        final CarriedFrame frame;
        /** Whether lanes may come this way at different times. */
        boolean diverges;
        /** The lanes that came this way. The last exit needs no record. */
        @Nullable
        Variable taken;

        Exit(CarriedFrame frame) {
            this.frame = frame;
        }
    }

    LoopLifter(Context context, Activation activation, Loop loop, Path entry) {
        this.context = context;
        this.builder = context.builder;
        this.activation = activation;
        this.loop = loop;
        this.entry = entry;
        this.header = new CarriedFrame(builder, loop.header(), entry.frame(), entry.frame());
        this.body = builder.root();
        this.active = entry.lanes();
    }

    Loop loop() {
        return loop;
    }

    /** Writes the loop, and returns where the lanes go after it. */
    List<Arm> lift() throws Refusal {
        context.hasLoops = true;
        for (int slot = 0; slot < entry.frame().size(); slot++) {
            if (loop.writes(slot) && entry.frame().find(slot) instanceof Computed number) {
                header.carry(slot, number);
            }
        }
        Context.Mark start = context.mark();
        while (!attempt()) {
            context.dropCodeSince(start);
        }
        List<Arm> arms = new ArrayList<>();
        exits.forEach((target, exit) -> arms.add(
                new Arm(exit.taken == null ? builder.of(true) : builder.get(exit.taken), target, exit.frame.load())));
        return arms;
    }

    /** Takes out of the loop the lanes that meet an arm's condition, and returns the others. */
    Lanes leave(Lanes lanes, Arm arm) throws Refusal {
        IrValue leaves = builder.and(lanes.within(active), arm.condition());
        Exit exit = widenExit(arm, leaves.isVarying());
        if (!leaves.isVarying()) {
            builder.begin();
            record(exit, lanes, arm.frame(), builder.of(true));
            builder.exitIf(body, builder.of(true));
            builder.endWhen(leaves);
            if (arm.condition().isConstant(1)) {
                lanes.markGone();
            }
            return lanes;
        }
        record(exit, lanes, arm.frame(), arm.condition());
        Lanes rest = lanes.where(arm.condition()).rest();
        if (lanes == active) {
            narrowTo(rest);
            return active;
        }
        return rest;
    }

    private boolean attempt() throws Refusal {
        stale = false;
        declareExits();
        IrValue entering = entry.lanes().mask();
        builder.begin();
        header.widen(entry.frame(), false);
        header.declare();
        header.store(entry.frame(), builder.of(true));
        Variable activeMask = diverges ? builder.variable(entering, true) : null;
        body = builder.begin();
        active = Lanes.of(builder, activeMask == null ? entering : builder.get(activeMask));
        Region region = new Region(context, this);
        region.send(active, loop.header(), header.load());
        activation.walk(region);
        goRound(region.takeArrivals(loop.header()), activeMask);
        builder.endLoop();
        if (stale) {
            builder.end();
        } else {
            builder.endWhen(entering);
        }
        return !stale;
    }

    private void declareExits() {
        int left = exits.size();
        for (Exit exit : exits.values()) {
            exit.frame.declare();
            exit.taken = --left == 0 ? null : builder.variable(builder.of(false), diverges);
        }
    }

    private void goRound(List<Path> paths, @Nullable Variable activeMask) throws Refusal {
        if (paths.isEmpty()) {
            builder.exitIf(body, builder.of(true));
            return;
        }
        Path next = context.merger.join(paths);
        stale |= header.widen(next.frame(), false);
        if (stale) {
            return;
        }
        header.store(next.frame(), builder.of(true));
        if (activeMask != null) {
            if (next.lanes() != active) {
                narrowTo(next.lanes());
            }
            builder.set(activeMask, active.mask());
        }
    }

    private void narrowTo(Lanes remaining) {
        builder.exitIf(body, builder.not(builder.any(remaining.mask())));
        active = Lanes.of(builder, remaining.mask());
    }

    private Exit widenExit(Arm arm, boolean varying) throws Refusal {
        stale |= !exits.containsKey(arm.target());
        Exit exit = exits.computeIfAbsent(
                arm.target(), target -> new Exit(new CarriedFrame(builder, target, entry.frame(), arm.frame())));
        stale |= varying && !exit.diverges;
        exit.diverges |= varying;
        diverges |= varying;
        stale |= exit.frame.widen(arm.frame(), exit.diverges);
        return exit;
    }

    /** Writes for all of the lanes, since those that stay either write again or never read. */
    private void record(Exit exit, Lanes lanes, MethodFrame frame, IrValue condition) {
        if (stale) {
            return;
        }
        exit.frame.store(frame, exit.diverges ? lanes.mask() : builder.of(true));
        Variable taken = exit.taken;
        if (taken != null) {
            builder.set(
                    taken, diverges ? builder.or(builder.get(taken), builder.and(lanes.mask(), condition)) : condition);
        }
    }
}
