package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.simd.OperandStack;
import dev.parray.fusion.jit.simd.VectorCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the body of a kernel: its blocks, its locals, and each value as scalar or as vector code. */
final class KernelBody implements OperandStack, Consumer<IrValue> {
    /**
     * Makes a kernel too long for C2 to inline. It is then compiled once, with all the inlining levels to itself, and
     * not again inside each method of the runner.
     */
    private static final int PADDING = 326;

    private final CodeBuilder code;
    private final Block root;
    private final IrValue result;
    private final Placement schedule;
    private final ScalarCode scalars;
    private final BranchCode conditions;
    private final @Nullable VectorCode vectors;
    private final int[] slots;
    private final Map<Object, Integer> variables = new HashMap<>();
    private final Map<Object, Label> loopEnds = new HashMap<>();

    KernelBody(CodeBuilder code, Builder builder, List<IrValue> live, IrValue result) {
        this.code = code;
        this.root = builder.root();
        this.result = result;
        this.schedule = new Placement(live, result, root);
        this.slots = new int[schedule.size()];
        this.scalars = new ScalarCode(code, this);
        this.conditions = new BranchCode(code, this, schedule);
        this.vectors = builder.lanes() > 1 ? new VectorCode(code, this, builder, live) : null;
    }

    static TypeKind kindOf(Type type) {
        return TypeKind.from(type.javaClass()).asLoadable();
    }

    void write() {
        if (vectors != null) {
            vectors.writeEntry();
        }
        for (int i = 0; i < PADDING; i++) {
            code.nop();
        }
        writeBlock(root);
        push(result);
        code.ireturn();
    }

    @Override
    public void push(IrValue value) {
        if (schedule.isInline(value)) {
            compute(value);
        } else {
            code.loadLocal(kindOf(value), slots[value.id()]);
        }
    }

    /** Gives scalar code its operands. */
    @Override
    public void accept(IrValue operand) {
        push(operand);
    }

    @Override
    public boolean isInline(IrValue value) {
        return schedule.isInline(value);
    }

    @Override
    public void jump(IrValue condition, boolean when, Label target) {
        conditions.jump(condition, when, target);
    }

    @Override
    public void writeScalar(IrValue value, Consumer<IrValue> pushLane) {
        new ScalarCode(code, pushLane).write(value);
    }

    private void writeBlock(Block block) {
        for (IrValue value : schedule.statements(block)) {
            switch (value.op()) {
                case WHEN -> writeWhen(value.operand(0), (Block) value.detail());
                case LOOP -> writeLoop((Block) value.detail());
                case EXIT -> jump(value.operand(0), true, Objects.requireNonNull(loopEnds.get(value.detail())));
                case ON_FAILURE -> writeOnFailure((List<?>) value.detail());
                case SET -> writeSet(value);
                default -> define(value);
            }
        }
    }

    private void writeWhen(IrValue condition, Block body) {
        Label end = code.newLabel();
        jump(condition, false, end);
        writeBlock(body);
        code.labelBinding(end);
    }

    private void writeLoop(Block body) {
        Label end = code.newLabel();
        loopEnds.put(body, end);
        Label start = code.newBoundLabel();
        writeBlock(body);
        code.goto_(start).labelBinding(end);
    }

    private void writeOnFailure(List<?> blocks) {
        Label start = code.newBoundLabel();
        // A protected range may not be empty.
        code.nop();
        writeBlock((Block) blocks.get(0));
        Label end = code.newBoundLabel();
        Label after = code.newLabel();
        code.goto_(after);
        Label handler = code.newBoundLabel();
        int failure = code.allocateLocal(TypeKind.REFERENCE);
        code.astore(failure);
        writeBlock((Block) blocks.get(1));
        code.aload(failure).athrow().labelBinding(after);
        code.exceptionCatchAll(start, end, handler);
    }

    private void writeSet(IrValue set) {
        IrValue value = set.operand(0);
        if (set.isVarying()) {
            vectors().pushForVariable(value);
        } else {
            push(value);
        }
        TypeKind kind = set.isVarying() ? TypeKind.REFERENCE : kindOf(value);
        if (!variables.containsKey(set.detail())) {
            variables.put(set.detail(), code.allocateLocal(kind));
        }
        code.storeLocal(kind, slotOfVariable(set));
    }

    private void define(IrValue value) {
        compute(value);
        if (value.type() != Type.VOID) {
            slots[value.id()] = code.allocateLocal(kindOf(value));
            code.storeLocal(kindOf(value), slots[value.id()]);
        }
    }

    private void compute(IrValue value) {
        Op op = value.op();
        if (op == Op.GET) {
            code.loadLocal(kindOf(value), slotOfVariable(value));
            if (value.isVarying()) {
                vectors().pin(value);
            }
        } else if (value.isVarying() || op == Op.ANY || op == Op.COUNT || op == Op.FOLD_LANES || op == Op.LANE) {
            vectors().write(value);
        } else if (op.compares() || op == Op.SELECT || op == Op.GUARDED_LOAD) {
            conditions.write(value, scalars);
        } else {
            scalars.write(value);
        }
    }

    private int slotOfVariable(IrValue access) {
        return Objects.requireNonNull(variables.get(access.detail()));
    }

    private VectorCode vectors() {
        return Objects.requireNonNull(vectors);
    }

    private static TypeKind kindOf(IrValue value) {
        return value.isVarying() ? TypeKind.REFERENCE : kindOf(value.type());
    }
}
