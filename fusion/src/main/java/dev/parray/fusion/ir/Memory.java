package dev.parray.fusion.ir;

import dev.parray.fusion.simd.Machine;
import java.util.List;

/** Reads and writes one array or segment. It turns ramps into plain vector accesses, and checks bounds. */
final class Memory {
    /** The bytes in the smallest vector. */
    private static final int MIN_VECTOR_BYTES = 8;

    private final Builder code;
    private final Graph graph;
    private final Storage storage;
    private final Value data;

    Memory(Builder code, Storage storage, Value data) {
        this.code = code;
        this.graph = code.graph;
        this.storage = storage;
        this.data = data;
    }

    Value load(Value index) {
        Value at = code.convert(index, storage.indexType());
        return inLaneOrder(at, graph.effect(Op.LOAD, loadedType(at), at.isVarying(), storage, data, address(at)));
    }

    Value element(Value index, Value live) {
        Value at = code.convert(index, storage.indexType());
        Value address = address(at);
        Value length = code.length(storage, data);
        boolean neighbours = at.isVarying() && !address.isVarying();
        Value limit = neighbours ? code.binary(Op.MAX, code.binary(Op.ADD, length, 1 - code.lanes()), 0) : length;
        Value inRange = code.binary(Op.BELOW, address, limit);
        code.bailIf(code.and(code.not(inRange), live));
        if (live.isConstant(1) && graph.home(data, address) == graph.current) {
            return checkedLoad(at);
        }
        Value guard = inRange;
        if (address.isVarying()) {
            Value zero = code.constant(at.type(), 0);
            address = code.select(inRange, address, zero);
            guard = code.less(zero, length);
        }
        Value loaded = graph.pure(Op.GUARDED_LOAD, loadedType(at), at.isVarying(), 0, storage, data, address, guard);
        return inLaneOrder(at, loaded);
    }

    void store(Value index, Value value) {
        if (value.type() != storage.type() || (value.isVarying() && !index.isVarying())) {
            throw new IllegalArgumentException("Cannot store a " + (value.isVarying() ? "varying " : "uniform ")
                    + value.type() + " in " + storage);
        }
        Value at = code.convert(index, storage.indexType());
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

    Value append(Value at, Value value, Value live, boolean varying) {
        if (!varying) {
            store(at, value);
            return code.add(at, code.convert(live, at.type()));
        }
        boolean moves = live.isVarying() && value.isVarying();
        if (moves
                && !(fillsLanes()
                        && Machine.compresses(code.lanes() * value.type().bits()))) {
            return appendEachLane(at, value, live);
        }
        Value packed = moves ? graph.lanewise(Op.COMPRESS, value.type(), null, value, live) : value;
        store(code.ramp(at, code.constant(at.type(), 1)), packed);
        return code.add(at, code.convert(code.count(live), at.type()));
    }

    private Value appendEachLane(Value at, Value value, Value live) {
        CrossLane lanes = new CrossLane(code);
        Value steps = code.convert(live, value.type().integral());
        Value next = at;
        for (int lane = 0; lane < code.lanes(); lane++) {
            store(next, lanes.lane(value, lane));
            next = code.add(next, code.convert(lanes.lane(steps, lane), at.type()));
        }
        return next;
    }

    private Value checkedLoad(Value at) {
        List<?> key = List.of(storage, data, at);
        Value loaded = graph.recall(key);
        if (loaded == null) {
            loaded = load(at);
            graph.remember(key, loaded);
        }
        return loaded;
    }

    /** The lowest index, if the lanes are neighbours that one vector can load, and otherwise the index itself. */
    private Value address(Value index) {
        if (code.lanes() * storage.bytes() < MIN_VECTOR_BYTES) {
            return index;
        }
        if (hasStride(index, -1)) {
            return code.binary(Op.ADD, index.operand(0), 1 - code.lanes());
        }
        return hasStride(index, 1) ? index.operand(0) : index;
    }

    private Value inLaneOrder(Value index, Value loaded) {
        boolean backwards = hasStride(index, -1) && !loaded.operand(1).isVarying();
        return code.convert(backwards ? new CrossLane(code).reverse(loaded) : loaded, storage.type());
    }

    private Type loadedType(Value index) {
        return index.isVarying() ? storage.type().inMemory() : storage.type();
    }

    private boolean fillsLanes() {
        return storage.bytes() * Byte.SIZE == storage.type().bits();
    }

    private static boolean hasStride(Value index, int stride) {
        return index.op() == Op.RAMP && index.operand(1).isConstant(stride);
    }
}
