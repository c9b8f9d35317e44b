package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.Fold;
import dev.parray.fusion.reduce.Round;
import dev.parray.fusion.reduce.State;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One iteration of a loop: the values of its stages at one position, or at one vector of positions. */
public final class Body {
    private final Builder builder;
    private final Operands operands;
    private final Calls calls;
    private final IrValue base;
    private final IrValue offset;
    private final boolean vector;
    private final Map<Stage, Symbol> results = new HashMap<>();
    private IrValue guard;

    /** The iteration whose first position is the long {@code base} plus the int {@code offset}. */
    public Body(Builder builder, Operands operands, Calls calls, IrValue base, IrValue offset, boolean vector) {
        this.builder = builder;
        this.operands = operands;
        this.calls = calls;
        this.base = base;
        this.offset = offset;
        this.vector = vector;
        this.guard = builder.of(true);
    }

    /** Makes every stage run only where {@code condition} holds. */
    public Body under(IrValue condition) {
        guard = condition;
        return this;
    }

    /** The offset of each lane from the base. */
    public IrValue offsets() {
        return counting(offset, 1);
    }

    /** The lanes in which a stage runs. */
    public IrValue live(Stage stage) throws Refusal {
        Stage mask = stage.mask();
        return mask == null ? guard : value(mask);
    }

    public IrValue value(Stage stage) throws Refusal {
        return calls.value(symbol(stage));
    }

    /** The result of a stage: computed in this iteration, read from its source, or else left by an earlier step. */
    public Symbol symbol(Stage stage) throws Refusal {
        Symbol result = results.get(stage);
        if (result == null) {
            boolean isLeaf = stage.role() == Stage.Role.SOURCE && stage.kind() != Kind.APPEND;
            result = new Symbol.Computed(isLeaf ? read(stage) : operands.buffered(stage, offsets()));
            results.put(stage, result);
        }
        return result;
    }

    public void define(Stage stage, IrValue value) {
        results.put(stage, new Symbol.Computed(value));
    }

    /** Writes a stage into this round of {@code loop}. {@code folds} has those of the sinks and prefixes. */
    public void write(Stage stage, Map<Stage, Fold> folds, CountedLoop loop) throws Refusal {
        Fold fold = folds.get(stage);
        Stage counts = stage.second();
        Stage extras = stage.third();
        if (fold == null) {
            compute(stage);
        } else if (counts != null && extras != null) {
            State row = new State(value(counts), value(stage.first()), value(extras));
            fold.addRow(new StageRound(stage, loop), row, live(stage));
        } else {
            IrValue shown = fold.add(new StageRound(stage, loop), live(stage));
            if (shown != null) {
                define(stage, shown);
            }
        }
    }

    /** Computes a value, a mask, an index or a scanned element. */
    public void compute(Stage stage) throws Refusal {
        IrValue live = live(stage);
        switch (stage.role()) {
            case VALUE -> results.put(stage, apply(stage, live));
            case MASK -> {
                IrValue kept = stage.kind() == Kind.KEEP
                        ? builder.binary(Op.NOT_EQUAL, value(stage.first()), builder.of(0))
                        : calls.value(apply(stage, live));
                define(stage, builder.and(live, kept));
            }
            case INDEX -> {
                IrValue index = value(stage.first());
                calls.checkIndex(index, operands.extent(stage.vertex().second()), live);
                define(stage, index);
            }
            case SCANNED -> define(stage, scanned(stage, live));
            case COLUMN -> define(stage, column(stage, live));
            default -> throw new IllegalArgumentException(stage.role() + " is not computed");
        }
    }

    /** Applies a stage's binary operator. */
    public IrValue combine(Stage stage, IrValue left, IrValue right, IrValue live) throws Refusal {
        return calls.value(call(stage.vertex(), live, new Symbol.Computed(left), new Symbol.Computed(right)));
    }

    private Symbol apply(Stage stage, IrValue live) throws Refusal {
        if (operands.function(stage.vertex()) instanceof Symbol.Foreign(Inline function)) {
            return function.write(symbol(stage.first()), live);
        }
        Stage second = stage.second();
        return second == null
                ? call(stage.vertex(), live, symbol(stage.first()))
                : call(stage.vertex(), live, symbol(stage.first()), symbol(second));
    }

    private Symbol call(Vertex vertex, IrValue live, Symbol... inputs) throws Refusal {
        return calls.apply(operands.function(vertex), vertex.signature(), live, inputs);
    }

    private IrValue column(Stage stage, IrValue live) throws Refusal {
        Symbol total = symbol(stage.first());
        Type type = stage.reduction().valueType();
        State row = total instanceof Symbol.Foreign(State written)
                ? written
                : new State(
                        calls.component(total, Total.class, "count", long.class, live),
                        type == Type.OBJECT
                                ? calls.component(total, Total.class, "reference", Object.class, live)
                                : State.fromBits(
                                        builder, calls.component(total, Total.class, "bits", long.class, live), type),
                        calls.component(total, Total.class, "extra", long.class, live));
        State parts = stage.reduction().essentials(builder, row);
        return stage.column() == 0 ? parts.count() : stage.column() == 1 ? parts.value() : parts.extra();
    }

    private IrValue scanned(Stage stage, IrValue live) throws Refusal {
        IrValue carry = operands.carry(stage);
        IrValue prefix = value(stage.first());
        if (stage.kind() == Kind.SCAN) {
            return combine(stage, carry, prefix, live);
        }
        IrValue isFirst = builder.equal(offsets(), operands.firstOffset(stage.first()));
        return builder.select(isFirst, carry, combine(stage, carry, prefix, builder.and(live, builder.not(isFirst))));
    }

    private IrValue read(Stage source) throws Refusal {
        Vertex leaf = source.vertex();
        Type type = leaf.type();
        IrValue start = operands.offset(leaf);
        return switch (leaf.kind()) {
            case REPLICATE -> builder.reinterpret(builder.convert(start, type.integral()), type);
            case UNIT_RANGE -> position(source.position(), start, 1, type);
            case RANGE ->
                builder.add(
                        builder.multiply(
                                position(source.position(), builder.of(0L), 1, type),
                                builder.convert(operands.step(leaf), type)),
                        builder.convert(start, type));
            default ->
                load(
                        source,
                        position(source.position(), start, 1, leaf.storage().indexType()));
        };
    }

    /** A position can lie outside the array only in lanes that are not live. */
    private IrValue load(Stage source, IrValue index) throws Refusal {
        Storage storage = source.vertex().storage();
        IrValue data = operands.data(source.vertex());
        IrValue live = live(source);
        if (live.isConstant(1)) {
            return builder.load(storage, data, index);
        }
        if (live.isVarying()) {
            // Dead neighbours are read too. At the end of the array that bails out, and scalar code takes the rest.
            return builder.element(storage, data, index, index.op() == Op.RAMP ? builder.of(true) : live);
        }
        Variable element = builder.variable(builder.constant(storage.type(), 0), vector);
        builder.begin();
        builder.set(element, builder.load(storage, data, index));
        builder.endWhen(live);
        return builder.get(element);
    }

    /** {@code shift + sign * position}. What is fixed for the loop is added up first, so an index is one addition. */
    private IrValue position(@Nullable Stage mapping, IrValue shift, int sign, Type type) {
        if (mapping == null) {
            IrValue start = builder.convert(plus(shift, sign, base), type);
            return counting(plus(start, sign, builder.convert(offset, type)), sign);
        }
        Vertex vertex = mapping.vertex();
        return switch (vertex.kind()) {
            case SLICE -> position(mapping.position(), plus(shift, sign, operands.offset(vertex)), sign, type);
            case REVERSE -> {
                IrValue last = builder.subtract(operands.extent(vertex), builder.of(1L));
                yield position(mapping.position(), plus(shift, sign, last), -sign, type);
            }
            default -> {
                Symbol index = results.get(mapping);
                IrValue gathered =
                        index instanceof Symbol.Computed known ? known.value() : operands.buffered(mapping, offsets());
                yield plus(builder.convert(shift, type), sign, builder.convert(gathered, type));
            }
        };
    }

    private IrValue counting(IrValue first, int stride) {
        return vector ? builder.ramp(first, builder.constant(first.type(), stride)) : first;
    }

    private IrValue plus(IrValue left, int sign, IrValue right) {
        return sign > 0 ? builder.add(left, right) : builder.subtract(left, right);
    }

    /** This round as the fold of one stage sees it. */
    private final class StageRound implements Round {
        private final Stage stage;
        private final CountedLoop loop;

        StageRound(Stage stage, CountedLoop loop) {
            this.stage = stage;
            this.loop = loop;
        }

        @Override
        public IrValue offset() {
            return offset;
        }

        @Override
        public IrValue element() throws Refusal {
            return value(stage.first());
        }

        @Override
        public void leaveIf(IrValue condition) {
            loop.leaveIf(condition);
        }

        @Override
        public IrValue combine(IrValue left, IrValue right, IrValue live) throws Refusal {
            return Body.this.combine(stage, left, right, live);
        }

        @Override
        public void accept(@Nullable IrValue container, IrValue live) throws Refusal {
            Symbol element = symbol(stage.first());
            call(
                    stage.vertex(),
                    live,
                    container == null
                            ? new Symbol[] {element}
                            : new Symbol[] {new Symbol.Computed(container), element});
        }

        @Override
        public void write(Vertex owner, Storage storage, IrValue value) throws Refusal {
            builder.store(
                    storage,
                    operands.data(owner),
                    position(null, operands.offset(owner), 1, storage.indexType()),
                    value);
        }

        @Override
        public void addRow(IrValue rows, IrValue live) throws Refusal {
            calls.addRow(rows, symbol(stage.first()), live);
        }
    }
}
