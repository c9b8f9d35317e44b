package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import java.util.Map;
import java.util.TreeMap;

/** The frame with which a loop goes to one block. Only the slots that differ from the loop's entry have variables. */
final class CarriedFrame {
    private final Builder builder;
    private final BasicBlock target;
    private final MethodFrame entry;
    private final MethodFrame form;
    private final Map<Integer, Carrier> carriers = new TreeMap<>();

    CarriedFrame(Builder builder, BasicBlock target, MethodFrame entry, MethodFrame form) {
        this.builder = builder;
        this.target = target;
        this.entry = entry;
        this.form = form.enter(target);
    }

    /** Gives a slot variables, and returns whether it had none. */
    boolean carry(int slot, Symbol form) throws Refusal {
        if (carriers.containsKey(slot)) {
            return false;
        }
        carriers.put(slot, Carrier.like(form));
        return true;
    }

    /** Makes the variables fit a frame, and returns whether they did not. */
    boolean widen(MethodFrame frame, boolean everywhere) throws Refusal {
        boolean changed = false;
        for (int slot = 0; slot < form.size(); slot++) {
            if (form.find(slot) == null) {
                continue;
            }
            Symbol symbol = frame.get(slot);
            if (!symbol.equals(entry.find(slot))) {
                changed |= carry(slot, symbol);
            }
            Carrier carrier = carriers.get(slot);
            changed |= carrier != null && carrier.widen(symbol, everywhere);
        }
        return changed;
    }

    void declare() {
        carriers.values().forEach(carrier -> carrier.declare(builder));
    }

    void store(MethodFrame frame, IrValue mask) {
        carriers.forEach((slot, carrier) -> carrier.store(builder, frame.get(slot), mask));
    }

    MethodFrame load() {
        MethodFrame frame = form.enter(target);
        carriers.forEach((slot, carrier) -> frame.set(slot, carrier.load(builder)));
        return frame;
    }
}
