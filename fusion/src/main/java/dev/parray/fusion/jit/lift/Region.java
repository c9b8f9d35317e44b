package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Merger.Path;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a method or of a loop, and the lanes that wait at its blocks. */
final class Region {
    private final Context context;
    private final @Nullable LoopLifter enclosing;
    private final Map<BasicBlock, List<Path>> waiting = new HashMap<>();

    /** One way out of a branch, taken by the lanes that meet the condition and have taken no earlier way. */
    record Arm(IrValue condition, BasicBlock target, MethodFrame frame) {}

    Region(Context context, @Nullable LoopLifter enclosing) {
        this.context = context;
        this.enclosing = enclosing;
    }

    boolean isBodyOf(Loop loop) {
        return enclosing != null && enclosing.loop() == loop;
    }

    boolean isLeftBy(BasicBlock target) {
        return target.onlyThrows() || (enclosing != null && !enclosing.loop().contains(target));
    }

    /** Removes the paths that have reached a block. After a walk, a loop's header has those that go round again. */
    List<Path> takeArrivals(BasicBlock block) {
        return Objects.requireNonNullElse(waiting.remove(block), List.of());
    }

    /** Shares out the lanes. The last arm takes all that are left, and with no arm they bail out. */
    void branch(Lanes lanes, List<Arm> arms) throws Refusal {
        Lanes rest = lanes;
        for (Arm arm : arms) {
            if (arm.equals(arms.getLast()) || arm.condition.isConstant(1)) {
                send(rest, arm.target, arm.frame);
                return;
            }
            rest = arm.condition.isConstant(0) ? rest : divert(rest, arm);
        }
        context.bail(lanes);
    }

    void send(Lanes lanes, BasicBlock target, MethodFrame frame) throws Refusal {
        if (target.onlyThrows()) {
            context.bail(lanes);
        } else if (enclosing != null && isLeftBy(target)) {
            enclosing.leave(lanes, new Arm(context.builder.of(true), target, frame));
        } else {
            waiting.computeIfAbsent(target, _ -> new ArrayList<>()).add(new Path(lanes, frame.enter(target)));
        }
    }

    /** Returns the lanes that do not take the arm. */
    private Lanes divert(Lanes lanes, Arm arm) throws Refusal {
        if (arm.target.onlyThrows()) {
            context.bailIf(lanes, arm.condition);
            return lanes;
        }
        if (enclosing != null && isLeftBy(arm.target)) {
            return enclosing.leave(lanes, arm);
        }
        Lanes taken = lanes.where(arm.condition);
        send(taken, arm.target, arm.frame);
        return taken.rest();
    }
}
