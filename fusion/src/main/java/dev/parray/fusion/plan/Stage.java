package dev.parray.fusion.plan;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.reduce.PackRows;
import dev.parray.fusion.reduce.Reduction;
import dev.parray.fusion.reduce.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One value that a loop computes at each position, or one reduction that it feeds. Stages compare by identity. */
public final class Stage {
    /** What a stage gives. */
    public enum Role {
        /** An element of a leaf or an append, read again wherever it is needed. */
        SOURCE,
        /** The position at which the stages under a slice or a reverse are read; it costs nothing to repeat. */
        MAPPING,
        /** The checked index of a gather, which is the position of the stages under it. */
        INDEX,
        /** The result of a function. */
        VALUE,
        /** Whether the position has passed this filter and those before it. */
        MASK,
        /** One part of the total of a row: its count, its value or its extra. */
        COLUMN,
        /** The running fold of a scan's input within the block; for a scan that runs in order, its element. */
        PREFIX,
        /** A scan's element: the carry from earlier blocks, combined with the prefix. */
        SCANNED,
        /** Nothing: it feeds a terminal. */
        SINK
    }

    private final int index;
    private final int state;
    private final Role role;
    private final Vertex vertex;
    private final @Nullable Stage first;
    private final @Nullable Stage second;
    private final @Nullable Stage position;
    private final @Nullable Stage mask;
    private final @Nullable Reduction reduction;
    private final int column;
    private @Nullable Stage third;
    private @Nullable Vertex destination;

    Stage(
            int index,
            int state,
            Role role,
            Vertex vertex,
            @Nullable Stage first,
            @Nullable Stage second,
            @Nullable Stage position,
            @Nullable Stage mask,
            @Nullable Reduction reduction,
            int column) {
        this.reduction = reduction;
        this.column = column;
        this.index = index;
        this.state = state;
        this.role = role;
        this.vertex = vertex;
        this.first = first;
        this.second = second;
        this.position = position;
        this.mask = mask;
    }

    /** The place in the loop's order. */
    public int index() {
        return index;
    }

    /** The number of the state that a sink, a prefix, a scanned stage or an append keeps between kernel calls. */
    public int state() {
        return state;
    }

    public Role role() {
        return role;
    }

    public Vertex vertex() {
        return vertex;
    }

    public Kind kind() {
        return vertex.kind();
    }

    public Type type() {
        return switch (role) {
            case MASK -> Type.BOOLEAN;
            case INDEX -> Type.INT;
            default -> vertex.type();
        };
    }

    public Stage first() {
        return Objects.requireNonNull(first);
    }

    public @Nullable Stage second() {
        return second;
    }

    /** The mapping or index at which a source or a mapping is read, or null for the loop's own position. */
    public @Nullable Stage position() {
        return position;
    }

    /** The filter that this stage runs under, or null if it runs at every position. */
    public @Nullable Stage mask() {
        return mask;
    }

    /** For a prefix whose scan is only written to an array: that write. The prefix is kept there, and needs no buffer. */
    public @Nullable Vertex destination() {
        return destination;
    }

    void keepIn(Vertex write) {
        destination = write;
    }

    /** The stages that this one reads; absent ones are null. */
    public @Nullable Stage[] reads() {
        return new @Nullable Stage[] {first, second, third, position, mask};
    }

    /** Whether it is computed again in each kernel that needs it, and never buffered. */
    public boolean isRepeatable() {
        return role == Role.SOURCE || role == Role.MAPPING;
    }

    /** Whether positions must reach it one after another, on one thread. */
    public boolean isSequential() {
        return folds() && reduction().isSequential();
    }

    /** Whether it feeds a reduction: it is a sink, or the prefix of a scan. */
    public boolean folds() {
        return role == Role.SINK || role == Role.PREFIX;
    }

    /** That of a stage that {@link #folds}, or that a column is read for. */
    public Reduction reduction() {
        return Objects.requireNonNull(reduction);
    }

    /** Which part of a row's total a column is: 0 for the count, 1 for the value and 2 for the extra. */
    public int column() {
        return column;
    }

    /** For a sink that takes the totals of rows: the column of extras. The first is the values, and the second the counts. */
    public @Nullable Stage third() {
        return third;
    }

    void readThird(Stage extras) {
        third = extras;
    }

    /** Whether it writes its elements to the destination in its own node. */
    public boolean isPlainWrite() {
        return reduction instanceof Write write && write.isPlain();
    }

    public boolean packsRows() {
        return reduction instanceof PackRows;
    }

    /** Names the stages of a loop, as in {@code range -> filter -> map -> sum}. */
    public static String describe(List<Stage> all) {
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : all) {
            if (stage.role != Role.COLUMN) {
                stages.add(stage);
            }
        }
        StringJoiner names = new StringJoiner(" -> ");
        for (int i = 0; i < stages.size(); i++) {
            String name = stages.get(i).name();
            int repeats = 1;
            for (; i + 1 < stages.size() && stages.get(i + 1).name().equals(name); i++) {
                repeats++;
            }
            names.add(repeats == 1 ? name : name + " x" + repeats);
        }
        return names.toString();
    }

    /** The operation, in the words of the public API. */
    public String name() {
        return isInOrder() ? kind().label() + " in order" : role == Role.PREFIX ? "prefix" : kind().label();
    }

    /** Whether it starts each block from where the block before ended, since its operator is not associative. */
    public boolean isInOrder() {
        return vertex.isInOrder();
    }
}
