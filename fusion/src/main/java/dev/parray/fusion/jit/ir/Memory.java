package dev.parray.fusion.jit.ir;

import java.util.List;

/** Reads and writes one array or segment. It turns ramps into plain vector accesses, and checks bounds. */
final class Memory {
    /** The bytes in the smallest vector. */
    static final int MIN_VECTOR_BYTES = 8;

    private final Builder code;
    private final Graph graph;
    private final Storage storage;
    private final IrValue data;

    Memory(Builder code, Storage storage, IrValue data) {
        this.code = code;
        this.graph = code.graph;
        this.storage = storage;
        this.data = data;
    }

    IrValue load(IrValue index) {
        IrValue at = code.convert(index, storage.indexType());
        return inLaneOrder(at, graph.effect(Op.LOAD, loadedType(at), at.isVarying(), storage, data, address(at)));
    }

    IrValue element(IrValue index, IrValue live) {
        IrValue at = code.convert(index, storage.indexType());
        IrValue address = address(at);
        IrValue length = code.length(storage, data);
        boolean neighbours = at.isVarying() && !address.isVarying();
        IrValue limit = neighbours ? code.binary(Op.MAX, code.binary(Op.ADD, length, 1 - code.lanes()), 0) : length;
        IrValue inRange = code.binary(Op.BELOW, address, limit);
        code.bailIf(code.and(code.not(inRange), live));
        if (live.isConstant(1) && graph.home(data, address) == graph.current) {
            return checkedLoad(at);
        }
        IrValue guard = inRange;
        if (address.isVarying()) {
            IrValue zero = code.constant(at.type(), 0);
            address = code.select(inRange, address, zero);
            guard = code.less(zero, length);
        }
        IrValue loaded = graph.pure(Op.GUARDED_LOAD, loadedType(at), at.isVarying(), 0, storage, data, address, guard);
        return inLaneOrder(at, loaded);
    }

    void store(IrValue index, IrValue value) {
        if (value.type() != storage.type() || (value.isVarying() && !index.isVarying())) {
            throw new IllegalArgumentException("Cannot store a " + (value.isVarying() ? "varying " : "uniform ")
                    + value.type() + " in " + storage);
        }
        IrValue at = code.convert(index, storage.indexType());
        boolean whole = hasStride(at, 1) && fillsLanes();
        graph.effect(
                Op.STORE,
                Type.VOID,
                at.isVarying(),
                storage,
                data,
                whole ? at.operand(0) : at,
                code.convert(value, loadedType(at)));
    }

    IrValue append(IrValue at, IrValue value, IrValue live, boolean varying) {
        if (!varying) {
            store(at, value);
            return code.add(at, code.convert(live, at.type()));
        }
        boolean moves = live.isVarying() && value.isVarying();
        if (moves
                && !(fillsLanes()
                        && code.cpu().compresses(code.lanes() * value.type().bits()))) {
            return appendEachLane(at, value, live);
        }
        IrValue packed = moves ? graph.lanewise(Op.COMPRESS, value.type(), null, value, live) : value;
        store(code.ramp(at, code.constant(at.type(), 1)), packed);
        return code.add(at, code.convert(code.count(live), at.type()));
    }

    private IrValue appendEachLane(IrValue at, IrValue value, IrValue live) {
        CrossLane lanes = new CrossLane(code);
        IrValue steps = code.convert(live, value.type().integral());
        IrValue next = at;
        for (int lane = 0; lane < code.lanes(); lane++) {
            store(next, lanes.lane(value, lane));
            next = code.add(next, code.convert(lanes.lane(steps, lane), at.type()));
        }
        return next;
    }

    private IrValue checkedLoad(IrValue at) {
        List<?> key = List.of(storage, data, at);
        IrValue loaded = graph.recall(key);
        if (loaded == null) {
            loaded = load(at);
            graph.remember(key, loaded);
        }
        return loaded;
    }

    /** The lowest index, if the lanes are neighbours that one vector can load, and otherwise the index itself. */
    private IrValue address(IrValue index) {
        if (!code.loadsNeighbours(storage)) {
            return index;
        }
        if (hasStride(index, -1)) {
            return code.binary(Op.ADD, index.operand(0), 1 - code.lanes());
        }
        return hasStride(index, 1) ? index.operand(0) : index;
    }

    private IrValue inLaneOrder(IrValue index, IrValue loaded) {
        boolean backwards = hasStride(index, -1) && !loaded.operand(1).isVarying();
        return code.convert(backwards ? new CrossLane(code).reverse(loaded) : loaded, storage.type());
    }

    private Type loadedType(IrValue index) {
        return index.isVarying() ? storage.type().inMemory() : storage.type();
    }

    private boolean fillsLanes() {
        return storage.bytes() * Byte.SIZE == storage.type().bits();
    }

    private static boolean hasStride(IrValue index, int stride) {
        return index.op() == Op.RAMP && index.operand(1).isConstant(stride);
    }
}
