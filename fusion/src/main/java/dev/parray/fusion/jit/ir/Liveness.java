package dev.parray.fusion.jit.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Finds the values that a kernel's stores, calls, exits and result depend on. */
final class Liveness {
    private final Graph graph;
    private final boolean[] live;
    private final ArrayDeque<IrValue> pending = new ArrayDeque<>();

    Liveness(Graph graph) {
        this.graph = graph;
        this.live = new boolean[graph.values.size()];
    }

    List<IrValue> of(IrValue result) {
        mark(result);
        return spread();
    }

    List<IrValue> ofAnyResult() {
        for (IrValue value : graph.values) {
            if (value.block() == graph.root && value.type() == Type.INT && !value.isVarying()) {
                mark(value);
            }
        }
        return spread();
    }

    private List<IrValue> spread() {
        for (IrValue value : graph.values) {
            if (value.op() == Op.STORE || value.op() == Op.EXIT || (value.op() == Op.CALL && !value.isPure())) {
                mark(value);
            }
        }
        while (!pending.isEmpty()) {
            IrValue value = pending.pop();
            markAll(value.inputs());
            if (value.op() == Op.GET) {
                markAll(((Variable) value.detail()).assignments);
            }
            IrValue owner = value.block().owner;
            if (owner != null) {
                mark(owner);
            }
        }
        List<IrValue> values = new ArrayList<>();
        for (IrValue value : graph.values) {
            if (live[value.id()]) {
                values.add(value);
            }
        }
        return values;
    }

    private void markAll(List<IrValue> values) {
        for (IrValue value : values) {
            mark(value);
        }
    }

    private void mark(IrValue value) {
        if (!live[value.id()] && !value.block().isDropped()) {
            live[value.id()] = true;
            pending.push(value);
        }
    }
}
