package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where paths meet, gives each lane the values of the path that it took. */
final class Merger {
    private final Context context;
    private final Intrinsics intrinsics;

    /** Some lanes and their state, on the way to a block. */
    record Path(Lanes lanes, MethodFrame frame) {}

    Merger(Context context, Intrinsics intrinsics) {
        this.context = context;
        this.intrinsics = intrinsics;
    }

    /** Joins paths whose frames have the same shape, and uses up those frames. */
    Path join(List<Path> paths) throws Refusal {
        List<Path> ordered = new ArrayList<>(paths);
        int last = ordered.size() - 1;
        if (last > 0 && ordered.get(last).lanes.isSimplerThan(ordered.get(last - 1).lanes)) {
            ordered.add(ordered.remove(last - 1));
        }
        MethodFrame merged = ordered.getLast().frame;
        List<Lanes> joined = new ArrayList<>(List.of(ordered.removeLast().lanes));
        for (Path path : ordered.reversed()) {
            joined.add(path.lanes);
            IrValue condition = path.lanes.within(Lanes.around(joined));
            for (int slot = 0; slot < merged.size(); slot++) {
                if (merged.find(slot) != null) {
                    merged.set(slot, select(condition, path.frame.get(slot), merged.get(slot)));
                }
            }
        }
        return new Path(Lanes.join(joined), merged);
    }

    Symbol select(IrValue condition, Symbol ifTrue, Symbol ifFalse) throws Refusal {
        if (ifTrue.equals(ifFalse) || condition.isConstant()) {
            return condition.isConstant(0) ? ifFalse : ifTrue;
        }
        if (ifTrue instanceof Computed(IrValue first)
                && ifFalse instanceof Computed(IrValue second)
                && first.type() != Type.OBJECT) {
            return new Computed(context.conditions.select(condition, first, second));
        }
        if (ifTrue instanceof Instance first && ifFalse instanceof Instance second && first.isLike(second)) {
            // The result is a copy, which would miss a later write to either.
            first.creators = null;
            second.creators = null;
            Map<String, Symbol> fields = new LinkedHashMap<>();
            for (String name : first.fields.keySet()) {
                fields.put(name, select(condition, first.field(name), second.field(name)));
            }
            return new Instance(first.type(), fields, null);
        }
        if (ifTrue instanceof Symbol.Foreign first && ifFalse instanceof Symbol.Foreign second) {
            return intrinsics.choose(condition, first, second);
        }
        return context.arrays.select(condition, ifTrue, ifFalse);
    }

    static Refusal cannotChoose() {
        return new Refusal("chooses between objects as it runs", "choose between their numbers instead");
    }
}
