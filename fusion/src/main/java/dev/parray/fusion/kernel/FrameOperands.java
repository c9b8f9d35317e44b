package dev.parray.fusion.kernel;

import dev.parray.fusion.fold.Folds;
import dev.parray.fusion.fold.State;
import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Callee;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.loop.Operands;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.plan.Vertex;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** How a kernel reads and writes its {@link Frame}. */
final class FrameOperands implements Operands {
    private static final Callee NODE = Callee.ofInstance(Frame.class, "node", Node.class, int.class);
    private static final Callee SHIFT = Callee.ofInstance(Frame.class, "shift", int.class, int.class);
    private static final Callee WORDS = Callee.ofInstance(Frame.class, "words", long[].class);
    private static final Callee REFERENCE = Callee.ofInstance(Frame.class, "reference", Object.class, int.class);
    private static final Callee SET_REFERENCE =
            Callee.ofInstance(Frame.class, "setReference", void.class, int.class, Object.class);

    private final Builder builder;
    private final Value frame;
    private final @Nullable IntFunction<Symbol> liftedFunctions;
    private final Map<Vertex, Vertex> sameOffsets = new HashMap<>();

    /** Words that are read once, before the loop. */
    private final Value[] entry = new Value[2];

    /** {@code liftedFunctions} gives the function in a slot to the lifter; it is null where functions are called. */
    FrameOperands(Builder builder, @Nullable IntFunction<Symbol> liftedFunctions) {
        this.builder = builder;
        this.frame = builder.parameter(0, Type.OBJECT);
        this.liftedFunctions = liftedFunctions;
    }

    /** Reads what a scanned stage needs. A step has at most one, and this must come before its loop. */
    void loadCarry(Stage scanned) {
        entry[0] = load(scanned).value();
        entry[1] = builder.subtract(builder.convert(load(scanned.first()).extra(), Type.INT), builder.of(1));
    }

    /** The result of one of the frame's accessors that has no parameter. */
    Value get(String accessor, Class<?> type) {
        return builder.call(Callee.ofInstance(Frame.class, accessor, type), frame);
    }

    /** Uses the offset of {@code model} for {@code vertex} too, and gives the condition under which that is right. */
    Value assumeSameOffset(Vertex vertex, Vertex model) {
        Value holds = builder.equal(offset(vertex), offset(model));
        sameOffsets.put(vertex, model);
        return holds;
    }

    Value lastOffset() {
        Callee lastOffset = Callee.ofInstance(Frame.class, "lastOffset", int.class, long.class);
        return builder.call(lastOffset, frame, builder.parameter(1, Type.LONG));
    }

    void tell(String method, Value... arguments) {
        if (arguments.length == 0) {
            builder.invoke(Callee.ofInstance(Frame.class, method, void.class), frame);
        } else {
            builder.invoke(Callee.ofInstance(Frame.class, method, void.class, int.class), frame, arguments[0]);
        }
    }

    Value buffer(Stage stage) {
        return builder.call(REFERENCE, frame, builder.of(Frame.bufferIndex(stage)));
    }

    Value held(Stage stage) {
        return builder.call(REFERENCE, frame, builder.of(Frame.heldIndex(stage)));
    }

    State load(Stage stage) {
        Type type = Folds.valueType(stage);
        Value value = type == Type.OBJECT ? held(stage) : State.fromBits(builder, word(stage, 1), type);
        Value openRun = stage.foldsInRuns() ? State.fromBits(builder, word(stage, 3), type) : null;
        return new State(word(stage, 0), value, word(stage, 2), openRun);
    }

    void save(Stage stage, State state) {
        setWord(stage, 0, state.count());
        setWord(stage, 2, state.extra());
        if (state.openRun() != null) {
            setWord(stage, 3, State.toBits(builder, state.openRun()));
        }
        if (state.value().type() == Type.OBJECT) {
            builder.invoke(SET_REFERENCE, frame, builder.of(Frame.heldIndex(stage)), state.value());
        } else {
            setWord(stage, 1, State.toBits(builder, state.value()));
        }
    }

    /** Leaves a stage's value for a later step. */
    void buffer(Stage stage, Value offsets, Value value) {
        Value stored = value.type() == Type.BOOLEAN ? flag(value) : value;
        builder.store(Frame.bufferStorage(stage), arrayOf(stage), indicesOf(stage, offsets), stored);
    }

    Value flag(Value condition) {
        return builder.select(condition, builder.of(1), builder.of(0));
    }

    @Override
    public Value buffered(Stage stage, Value offsets) {
        Value value = builder.load(Frame.bufferStorage(stage), arrayOf(stage), indicesOf(stage, offsets));
        return stage.type() == Type.BOOLEAN ? builder.binary(Op.NOT_EQUAL, value, builder.of(0)) : value;
    }

    @Override
    public Value offset(Vertex vertex) {
        return ofNode(sameOffsets.getOrDefault(vertex, vertex), "offset", long.class);
    }

    @Override
    public Value step(Vertex vertex) {
        return ofNode(vertex, "step", long.class);
    }

    @Override
    public Value extent(Vertex vertex) {
        return ofNode(vertex, "extent", long.class);
    }

    @Override
    public Value data(Vertex vertex) {
        return ofNode(vertex, "payload", Object.class);
    }

    @Override
    public Symbol function(Vertex vertex) {
        return liftedFunctions == null ? new Symbol.Computed(data(vertex)) : liftedFunctions.apply(vertex.slot());
    }

    @Override
    public Value carry(Stage scanned) {
        return entry[0];
    }

    @Override
    public Value firstOffset(Stage prefix) {
        return entry[1];
    }

    /** Where a stage's values wait for a later step. */
    private Value arrayOf(Stage stage) {
        Vertex destination = stage.destination();
        return destination != null ? data(destination) : stage.kind() == Kind.APPEND ? held(stage) : buffer(stage);
    }

    private Value indicesOf(Stage stage, Value offsets) {
        Vertex destination = stage.destination();
        if (destination != null) {
            Value start = builder.add(offset(destination), builder.parameter(1, Type.LONG));
            return builder.add(offsets, builder.convert(start, Type.INT));
        }
        return stage.kind() == Kind.APPEND
                ? builder.add(offsets, builder.call(SHIFT, frame, builder.of(stage.state())))
                : offsets;
    }

    private Value ofNode(Vertex vertex, String accessor, Class<?> type) {
        Value node = builder.call(NODE, frame, builder.of(vertex.slot()));
        return builder.call(Callee.ofInstance(Node.class, accessor, type), node);
    }

    private Value word(Stage stage, int part) {
        return builder.load(Storage.LONGS, builder.call(WORDS, frame), wordIndex(stage, part));
    }

    private void setWord(Stage stage, int part, Value value) {
        builder.store(Storage.LONGS, builder.call(WORDS, frame), wordIndex(stage, part), value);
    }

    private Value wordIndex(Stage stage, int part) {
        return builder.of(stage.state() * Frame.WORDS_PER_STATE + part);
    }
}
