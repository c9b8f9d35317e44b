package dev.parray.fusion.jit.simd;

import dev.parray.fusion.jit.ir.Cpu;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The bytecode that moves vectors to and from memory: loads, stores, and the values that are computed lane by lane in
 * small scratch arrays. A kernel allocates those once per call.
 */
final class VectorMemory {
    /** The position of a result's scratch array, beside those of the operands. */
    private static final int RESULT = -1;

    /** Later in a kernel than this many vector operations, C2 may box the indices inside the JDK's gather. */
    private static final int LAST_GATHER = 24;

    private static final int OPERATIONS_IN_GATHER = 6;

    /** Past the cache, a gather keeps only half as many misses in flight as scalar loads do. */
    private static final int LARGEST_GATHERED_BYTES = 32 << 20;

    /** Each loop in a warming kernel gets a compilation of its own, which delays the one that matters. */
    private static final int MOST_UNROLLED = 8;

    private final CodeBuilder code;
    private final OperandStack operands;
    private final Species species;
    private final Cpu cpu;
    private final VectorCode vectors;
    private final Map<Scratch, Integer> scratchSlots = new LinkedHashMap<>();
    private final Set<IrValue> gathers = new HashSet<>();
    private final List<IrValue> live;

    VectorMemory(
            CodeBuilder code, OperandStack operands, Species species, VectorCode vectors, List<IrValue> live, Cpu cpu) {
        this.code = code;
        this.cpu = cpu;
        this.operands = operands;
        this.species = species;
        this.vectors = vectors;
        this.live = live;
        int operations = 0;
        for (IrValue value : live) {
            operations += value.isVarying() ? 1 : 0;
            if (operations <= LAST_GATHER && canGather(value)) {
                gathers.add(value);
                operations += OPERATIONS_IN_GATHER;
            }
        }
    }

    void allocateScratch() {
        for (IrValue value : live) {
            if (value.isVarying() && value.runsLaneByLane()) {
                for (int position = 0; position < value.operands().size(); position++) {
                    if (value.operand(position).isVarying()) {
                        allocate(new Scratch(value.operand(position).type(), position));
                    }
                }
                if (value.type() != Type.VOID) {
                    allocate(new Scratch(value.type(), RESULT));
                }
            }
        }
    }

    void write(IrValue value) {
        if (value.op() != Op.GUARDED_LOAD) {
            writeUnguarded(value);
            return;
        }
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        operands.jump(value.operand(2), false, otherwise);
        writeUnguarded(value);
        code.goto_(end).labelBinding(otherwise);
        Class<?> vector = Species.vectorOf(value.type().javaClass());
        species.push(value.type().javaClass());
        species.callStatic(vector, "zero", vector, VectorSpecies.class);
        code.labelBinding(end);
    }

    private void writeUnguarded(IrValue value) {
        if (gathers.contains(value)) {
            gatherUnlessLarge(value, (Storage) value.detail());
        } else if (value.runsLaneByLane()) {
            loopOverLanes(value);
        } else if (value.op() == Op.STORE) {
            store(value, (Storage) value.detail());
        } else {
            load(value, (Storage) value.detail());
        }
    }

    private void load(IrValue load, Storage storage) {
        Class<?> component = storage.component();
        Class<?> element = component == char.class ? short.class : component == boolean.class ? byte.class : component;
        Class<?> vector = Species.vectorOf(element);
        species.push(element);
        pushAddress(load, storage);
        if (storage.isSegment()) {
            species.callStatic(
                    vector,
                    "fromMemorySegment",
                    vector,
                    VectorSpecies.class,
                    MemorySegment.class,
                    long.class,
                    ByteOrder.class);
        } else {
            String name = component == char.class
                    ? "fromCharArray"
                    : component == boolean.class ? "fromBooleanArray" : "fromArray";
            species.callStatic(vector, name, vector, VectorSpecies.class, storage.container(), int.class);
        }
        if (element != load.type().javaClass()) {
            widen(element, storage.isUnsignedByte() || component == char.class);
        }
    }

    private void widen(Class<?> element, boolean unsigned) {
        species.pinVector(element);
        species.convert(element, int.class);
        if (unsigned) {
            Class<?> ints = Species.vectorOf(int.class);
            species.pinVector(int.class);
            species.pushOperator("AND");
            code.loadConstant(element == byte.class ? 0xFF : 0xFFFF);
            species.call(ints, "lanewise", ints, VectorOperators.Binary.class, int.class);
        }
    }

    private void store(IrValue store, Storage storage) {
        Class<?> vector = Species.vectorOf(storage.component());
        vectors.pushVector(store.operand(2));
        pushAddress(store, storage);
        if (storage.isSegment()) {
            species.call(vector, "intoMemorySegment", void.class, MemorySegment.class, long.class, ByteOrder.class);
        } else {
            species.call(vector, "intoArray", void.class, storage.container(), int.class);
        }
    }

    private void pushAddress(IrValue access, Storage storage) {
        operands.push(access.operand(0));
        species.cast(storage.container());
        operands.push(access.operand(1));
        if (storage.isSegment()) {
            code.loadConstant((long) storage.bytes()).lmul();
            species.callStatic(ByteOrder.class, "nativeOrder", ByteOrder.class);
        }
    }

    private boolean canGather(IrValue value) {
        return (value.op() == Op.LOAD || value.op() == Op.GUARDED_LOAD)
                && value.operand(1).isVarying()
                && value.detail() == Storage.arrayOf(value.type())
                && cpu.gathers(species.lanes());
    }

    private void gatherUnlessLarge(IrValue load, Storage storage) {
        Label large = code.newLabel();
        Label end = code.newLabel();
        operands.push(load.operand(0));
        species.cast(storage.container());
        code.arraylength()
                .loadConstant(LARGEST_GATHERED_BYTES / storage.bytes())
                .if_icmpgt(large);
        gather(load, storage);
        code.goto_(end).labelBinding(large);
        loopOverLanes(load);
        code.labelBinding(end);
    }

    private void gather(IrValue load, Storage storage) {
        Class<?> vector = Species.vectorOf(storage.component());
        spill(load, 1);
        species.push(storage.component());
        operands.push(load.operand(0));
        species.cast(storage.container());
        code.iconst_0().aload(slot(Type.INT, 1)).iconst_0();
        species.callStatic(
                vector,
                "fromArray",
                vector,
                VectorSpecies.class,
                storage.container(),
                int.class,
                int[].class,
                int.class);
    }

    private void loopOverLanes(IrValue value) {
        for (int position = 0; position < value.operands().size(); position++) {
            if (value.operand(position).isVarying()) {
                spill(value, position);
            }
        }
        Type type = value.type();
        if (species.lanes() <= MOST_UNROLLED) {
            for (int lane = 0; lane < species.lanes(); lane++) {
                int number = lane;
                writeLane(value, () -> code.loadConstant(number));
            }
        } else {
            int lane = code.allocateLocal(TypeKind.INT);
            code.iconst_0().istore(lane);
            Label next = code.newBoundLabel();
            writeLane(value, () -> code.iload(lane));
            code.iinc(lane, 1).iload(lane).loadConstant(species.lanes()).if_icmplt(next);
        }
        if (type != Type.VOID) {
            Class<?> vector = Species.vectorOf(type.javaClass());
            species.push(type.javaClass());
            code.aload(slot(type, RESULT)).iconst_0();
            species.callStatic(
                    vector,
                    "fromArray",
                    vector,
                    VectorSpecies.class,
                    type.javaClass().arrayType(),
                    int.class);
        }
    }

    private void writeLane(IrValue value, Runnable pushIndex) {
        Type type = value.type();
        if (type != Type.VOID) {
            code.aload(slot(type, RESULT));
            pushIndex.run();
        }
        operands.writeScalar(value, operand -> pushLane(value, operand, pushIndex));
        if (type != Type.VOID) {
            code.arrayStore(TypeKind.from(type.javaClass()));
        }
    }

    private void pushLane(IrValue user, IrValue operand, Runnable pushIndex) {
        if (operand.isVarying()) {
            code.aload(slot(operand.type(), user.operands().indexOf(operand)));
            pushIndex.run();
            code.arrayLoad(TypeKind.from(operand.type().javaClass()));
        } else {
            operands.push(operand);
        }
    }

    private void spill(IrValue user, int position) {
        Type type = user.operand(position).type();
        operands.push(user.operand(position));
        code.aload(slot(type, position)).iconst_0();
        species.call(
                Species.vectorOf(type.javaClass()),
                "intoArray",
                void.class,
                type.javaClass().arrayType(),
                int.class);
    }

    private void allocate(Scratch scratch) {
        if (!scratchSlots.containsKey(scratch)) {
            int slot = code.allocateLocal(TypeKind.REFERENCE);
            code.loadConstant(species.lanes())
                    .newarray(TypeKind.from(scratch.type().javaClass()))
                    .astore(slot);
            scratchSlots.put(scratch, slot);
        }
    }

    private int slot(Type type, int position) {
        return Objects.requireNonNull(scratchSlots.get(new Scratch(type, position)));
    }

    private record Scratch(Type type, int position) {}
}
