package dev.parray.fusion.pass;

import dev.parray.fusion.codegen.Operands;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.State;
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
    private final IrValue frame;
    private final @Nullable IntFunction<Symbol> liftedFunctions;
    private final Map<Vertex, Vertex> sameOffsets = new HashMap<>();

    /** Words that are read once, before the loop. */
    private final IrValue[] entry = new IrValue[2];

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
    IrValue get(String accessor, Class<?> type) {
        return builder.call(Callee.ofInstance(Frame.class, accessor, type), frame);
    }

    /** Uses the offset of {@code model} for {@code vertex} too, and gives the condition under which that is right. */
    IrValue assumeSameOffset(Vertex vertex, Vertex model) {
        IrValue holds = builder.equal(offset(vertex), offset(model));
        sameOffsets.put(vertex, model);
        return holds;
    }

    IrValue lastOffset() {
        Callee lastOffset = Callee.ofInstance(Frame.class, "lastOffset", int.class, long.class);
        return builder.call(lastOffset, frame, builder.parameter(1, Type.LONG));
    }

    void tell(String method, IrValue... arguments) {
        if (arguments.length == 0) {
            builder.invoke(Callee.ofInstance(Frame.class, method, void.class), frame);
        } else {
            builder.invoke(Callee.ofInstance(Frame.class, method, void.class, int.class), frame, arguments[0]);
        }
    }

    IrValue buffer(Stage stage) {
        return builder.call(REFERENCE, frame, builder.of(Frame.bufferIndex(stage)));
    }

    IrValue held(Stage stage) {
        return builder.call(REFERENCE, frame, builder.of(Frame.heldIndex(stage)));
    }

    State load(Stage stage) {
        Type type = stage.folds() ? stage.reduction().valueType() : stage.type();
        IrValue value = type == Type.OBJECT ? held(stage) : State.fromBits(builder, word(stage, 1), type);
        IrValue openRun =
                stage.folds() && stage.reduction().foldsInRuns() ? State.fromBits(builder, word(stage, 3), type) : null;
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
    void buffer(Stage stage, IrValue offsets, IrValue value) {
        IrValue stored = value.type() == Type.BOOLEAN ? flag(value) : value;
        builder.store(Frame.bufferStorage(stage), arrayOf(stage), indicesOf(stage, offsets), stored);
    }

    private IrValue flag(IrValue condition) {
        return builder.select(condition, builder.of(1), builder.of(0));
    }

    @Override
    public IrValue buffered(Stage stage, IrValue offsets) {
        IrValue value = builder.load(Frame.bufferStorage(stage), arrayOf(stage), indicesOf(stage, offsets));
        return stage.type() == Type.BOOLEAN ? builder.binary(Op.NOT_EQUAL, value, builder.of(0)) : value;
    }

    @Override
    public IrValue offset(Vertex vertex) {
        return ofNode(sameOffsets.getOrDefault(vertex, vertex), "offset", long.class);
    }

    @Override
    public IrValue step(Vertex vertex) {
        return ofNode(vertex, "step", long.class);
    }

    @Override
    public IrValue extent(Vertex vertex) {
        return ofNode(vertex, "extent", long.class);
    }

    @Override
    public IrValue data(Vertex vertex) {
        return ofNode(vertex, "payload", Object.class);
    }

    @Override
    public Symbol function(Vertex vertex) {
        return liftedFunctions == null ? new Symbol.Computed(data(vertex)) : liftedFunctions.apply(vertex.slot());
    }

    @Override
    public IrValue carry(Stage scanned) {
        return entry[0];
    }

    @Override
    public IrValue firstOffset(Stage prefix) {
        return entry[1];
    }

    /** Where a stage's values wait for a later step. */
    private IrValue arrayOf(Stage stage) {
        Vertex destination = stage.destination();
        return destination != null ? data(destination) : stage.kind() == Kind.APPEND ? held(stage) : buffer(stage);
    }

    private IrValue indicesOf(Stage stage, IrValue offsets) {
        Vertex destination = stage.destination();
        if (destination != null) {
            IrValue start = builder.add(offset(destination), builder.parameter(1, Type.LONG));
            return builder.add(offsets, builder.convert(start, Type.INT));
        }
        return stage.kind() == Kind.APPEND
                ? builder.add(offsets, builder.call(SHIFT, frame, builder.of(stage.state())))
                : offsets;
    }

    private IrValue ofNode(Vertex vertex, String accessor, Class<?> type) {
        IrValue node = builder.call(NODE, frame, builder.of(vertex.slot()));
        return builder.call(Callee.ofInstance(Node.class, accessor, type), node);
    }

    private IrValue word(Stage stage, int part) {
        return builder.load(Storage.LONGS, builder.call(WORDS, frame), wordIndex(stage, part));
    }

    private void setWord(Stage stage, int part, IrValue value) {
        builder.store(Storage.LONGS, builder.call(WORDS, frame), wordIndex(stage, part), value);
    }

    private IrValue wordIndex(Stage stage, int part) {
        return builder.of(stage.state() * Frame.WORDS_PER_STATE + part);
    }
}
