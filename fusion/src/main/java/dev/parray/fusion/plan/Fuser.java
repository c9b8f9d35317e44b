package dev.parray.fusion.plan;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.plan.Stage.Role;
import dev.parray.fusion.reduce.Reduction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fuses a tree that has no {@link Barriers} into the stages of one loop. Maps and zips become values, a filter becomes
 * a mask on what follows, slices, reversals and gathers become the position that their input is read at, and the
 * reductions come last.
 */
public final class Fuser {
    private final List<Stage> stages = new ArrayList<>();
    private int states;

    /** An array in the loop: its element, and whether there is one. */
    private record Flow(Stage value, @Nullable Stage mask) {}

    /** The vertices that are read at one position and under one guard. */
    private static final class View {
        final Map<Vertex, Flow> flows = new HashMap<>();
        final @Nullable Stage position;
        final @Nullable Stage mask;

        View(@Nullable Stage position, @Nullable Stage mask) {
            this.position = position;
            this.mask = mask;
        }

        Flow of(Vertex vertex) {
            return Objects.requireNonNull(flows.get(vertex));
        }
    }

    private Fuser() {}

    /** The stages of a terminal vertex, each after those that it reads. */
    public static List<Stage> fuse(Vertex terminal) {
        ArrayDeque<Vertex> sinks = new ArrayDeque<>();
        Vertex rest = terminal;
        for (; rest.kind() == Kind.TOGETHER; rest = rest.first()) {
            sinks.push(rest.second());
        }
        sinks.push(rest);
        Fuser fuser = new Fuser();
        View view = new View(null, null);
        for (Vertex sink : sinks) {
            fuser.flow(sink.first(), view);
        }
        for (Vertex sink : sinks) {
            Flow input = view.of(sink.first());
            if (sink.takesRowTotals()) {
                fuser.addSinkOfRows(sink, input);
            } else {
                fuser.add(Role.SINK, sink, input.value, null, null, input.mask);
            }
            if (sinks.size() == 1 && writesScanToArray(sink)) {
                input.value.first().keepIn(sink);
            }
        }
        return fuser.stages;
    }

    /** A total is taken apart into columns of numbers, so that a lifted loop can hand it on with no object. */
    private void addSinkOfRows(Vertex sink, Flow totals) {
        Reduction reduction = Reduction.of(sink);
        Type[] types = {Type.LONG, reduction.valueType(), Type.LONG};
        Stage[] columns = new Stage[types.length];
        for (int column = 0; column < types.length; column++) {
            Vertex part = new Vertex(sink.first().slot(), Kind.ROW_TOTALS, types[column], null, null, null);
            columns[column] = new Stage(
                    stages.size(), -1, Role.COLUMN, part, totals.value, null, null, totals.mask, reduction, column);
            stages.add(columns[column]);
        }
        add(Role.SINK, sink, columns[1], columns[0], null, totals.mask).readThird(columns[2]);
    }

    /**
     * Such a scan writes to memory while it reads its input, and its second step stays in the cache. An array of
     * objects might refuse a prefix, whose class can differ from the results'.
     */
    private static boolean writesScanToArray(Vertex sink) {
        return sink.kind() == Kind.WRITE
                && sink.first().kind().isScan()
                && !sink.first().isInOrder()
                && sink.type() != Type.OBJECT
                && sink.storage() == Storage.arrayOf(sink.type());
    }

    private Flow flow(Vertex root, View view) {
        ArrayDeque<Vertex> path = new ArrayDeque<>();
        if (!view.flows.containsKey(root)) {
            path.push(root);
        }
        while (!path.isEmpty()) {
            Vertex vertex = path.element();
            int inputs = inputsInSameView(vertex.kind());
            if (inputs > 0 && !view.flows.containsKey(vertex.first())) {
                path.push(vertex.first());
            } else if (inputs > 1 && !view.flows.containsKey(vertex.second())) {
                path.push(vertex.second());
            } else {
                view.flows.put(path.pop(), build(vertex, view));
            }
        }
        return view.of(root);
    }

    private static int inputsInSameView(Kind kind) {
        return switch (kind) {
            case ZIP, KEEP -> 2;
            case MAP, ROW_TOTALS, FILTER, GATHER, SCAN, PRESCAN -> 1;
            default -> 0;
        };
    }

    private Flow build(Vertex vertex, View view) {
        Kind kind = vertex.kind();
        if (kind.isLeaf() || kind == Kind.APPEND) {
            return new Flow(add(Role.SOURCE, vertex, null, null, view.position, view.mask), view.mask);
        }
        if (kind == Kind.SLICE || kind == Kind.REVERSE) {
            Stage mapping = add(Role.MAPPING, vertex, null, null, view.position, null);
            return flow(vertex.first(), new View(mapping, view.mask));
        }
        Flow input = view.of(vertex.first());
        Stage second = inputsInSameView(kind) > 1 ? view.of(vertex.second()).value : null;
        return switch (kind) {
            case MAP, ROW_TOTALS, ZIP ->
                new Flow(add(Role.VALUE, vertex, input.value, second, null, input.mask), input.mask);
            case FILTER -> new Flow(input.value, add(Role.MASK, vertex, input.value, null, null, input.mask));
            case KEEP -> new Flow(input.value, add(Role.MASK, vertex, second, null, null, input.mask));
            case GATHER -> {
                Stage index = add(Role.INDEX, vertex, input.value, null, null, input.mask);
                yield flow(vertex.second(), new View(index, input.mask));
            }
            case SCAN, PRESCAN -> {
                Stage prefix = add(Role.PREFIX, vertex, input.value, null, null, input.mask);
                Stage element = vertex.isInOrder() ? prefix : add(Role.SCANNED, vertex, prefix, null, null, input.mask);
                yield new Flow(element, input.mask);
            }
            default -> throw new IllegalStateException(kind + " does not fuse");
        };
    }

    private Stage add(
            Role role,
            Vertex vertex,
            @Nullable Stage first,
            @Nullable Stage second,
            @Nullable Stage position,
            @Nullable Stage mask) {
        boolean isAppend = role == Role.SOURCE && vertex.kind() == Kind.APPEND;
        Reduction reduction = role == Role.SINK || role == Role.PREFIX ? Reduction.of(vertex) : null;
        int state = isAppend || reduction != null || role == Role.SCANNED ? states++ : -1;
        Stage stage = new Stage(stages.size(), state, role, vertex, first, second, position, mask, reduction, 0);
        stages.add(stage);
        return stage;
    }
}
