package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Loads from captured arrays and from their rows. It notes each one, so that a store can be checked against them. */
final class ArrayReads {
    private static final Origin UNKNOWN = new Origin(Object.class, Set.of());
    private static final String TABLE = "table";
    private static final String INDEX = "index";
    private static final Callee ROW_LENGTH =
            Callee.ofStatic(Tables.class, "rowLength", int.class, Object.class, int.class);

    private final Context context;
    private final Builder builder;
    /** For the objects that the kernel computes. */
    private final Map<IrValue, Origin> origins = new HashMap<>();

    /** A type that an object has, and where it may come from. */
    private record Origin(Class<?> type, Set<Place> places) {
        Origin ofElements() {
            Set<Place> deeper = new LinkedHashSet<>();
            places.forEach(place -> deeper.add(new Place(place.root, place.depth + 1)));
            return new Origin(type.componentType(), deeper);
        }
    }

    private record Place(Known root, int depth) {}

    ArrayReads(Context context) {
        this.context = context;
        this.builder = context.builder;
    }

    Class<?> typeOf(IrValue object) {
        return origins.getOrDefault(object, UNKNOWN).type;
    }

    IrValue length(Symbol array, Lanes lanes) throws Refusal {
        context.heap.requireNonNull(array, lanes);
        if (array instanceof Instance instance) {
            return isRow(instance) ? rowLength(instance) : builder.of(instance.fields.size());
        }
        return builder.length(storage(originOf(array), lanes), context.heap.reference(array));
    }

    Symbol load(Symbol array, IrValue index, Lanes lanes) throws Refusal {
        if (array instanceof Instance instance) {
            return isRow(instance)
                    ? loadFromRow(instance, index, lanes)
                    : LocalArrays.load(context, instance, index, lanes);
        }
        Origin origin = originOf(array);
        Storage storage = storage(origin, lanes);
        noteRead(origin, index);
        if (storage.type() == Type.OBJECT && index.isVarying()) {
            return row(array, origin, index, lanes);
        }
        context.faults++;
        IrValue element = builder.element(storage, context.heap.reference(array), index, lanes.mask());
        if (storage.type() == Type.OBJECT) {
            origins.put(element, origin.ofElements());
        }
        return context.inward(new Computed(element));
    }

    /** One of two arrays, either of which may be null. */
    Symbol select(IrValue condition, Symbol ifTrue, Symbol ifFalse) throws Refusal {
        Origin first = originOf(ifTrue);
        Origin second = originOf(ifFalse);
        Class<?> type = isNull(ifTrue) ? second.type : first.type;
        if (condition.isVarying() || !type.isArray() || (type != second.type && !isNull(ifFalse))) {
            throw Merger.cannotChoose();
        }
        Set<Place> places = new LinkedHashSet<>(first.places);
        places.addAll(second.places);
        IrValue chosen = builder.select(condition, context.heap.reference(ifTrue), context.heap.reference(ifFalse));
        origins.put(chosen, new Origin(type, places));
        return new Computed(chosen);
    }

    void checkIndex(IrValue index, IrValue length, Lanes lanes) {
        IrValue inRange = builder.binary(Op.BELOW, index, builder.binary(Op.MAX, length, builder.of(0)));
        context.bailIf(lanes, length.isConstant(0) ? builder.of(true) : builder.not(inRange));
    }

    /** Whether an instance stands for a different row of one table in each lane. */
    static boolean isRow(Instance instance) {
        return instance.type() == Tables.class;
    }

    IrValue isMissing(Instance row) throws Refusal {
        return builder.equal(rowLength(row), builder.of(Tables.NO_ROW));
    }

    Class<?> typeOfRow(Instance row) {
        return originOf(row.field(TABLE)).type.componentType();
    }

    private Instance row(Symbol table, Origin origin, IrValue index, Lanes lanes) throws Refusal {
        Class<?> rowType = origin.type.componentType();
        if (!rowType.isArray() || !rowType.componentType().isPrimitive()) {
            throw new Refusal("takes a different object from an array for each element", "keep its numbers in arrays");
        }
        checkIndex(index, builder.length(Storage.OBJECTS, context.heap.reference(table)), lanes);
        return new Instance(Tables.class, Map.of(TABLE, table, INDEX, new Computed(index)), null);
    }

    private IrValue rowLength(Instance row) throws Refusal {
        return builder.call(ROW_LENGTH, context.heap.reference(row.field(TABLE)), indexOf(row));
    }

    private Symbol loadFromRow(Instance row, IrValue column, Lanes lanes) throws Refusal {
        Origin origin = originOf(row.field(TABLE)).ofElements();
        noteRead(origin, column);
        checkIndex(column, rowLength(row), lanes);
        Class<?> held = context.zero(origin.type.componentType()).value().type().javaClass();
        Callee read = Callee.ofStatic(Tables.class, held + "At", held, Object.class, int.class, int.class);
        return new Computed(builder.call(read, context.heap.reference(row.field(TABLE)), indexOf(row), column));
    }

    private static IrValue indexOf(Instance row) {
        return ((Computed) row.field(INDEX)).value();
    }

    private void noteRead(Origin origin, IrValue index) {
        origin.places.forEach(
                place -> context.arguments.add(new Read(context.heap.slot(place.root), place.depth, index)));
    }

    private static boolean isNull(Symbol symbol) {
        return symbol instanceof Computed(IrValue value) && value.isConstant();
    }

    private Storage storage(Origin origin, Lanes lanes) throws Refusal {
        if (origin.type == void.class) {
            throw context.bail(lanes);
        }
        if (!origin.type.isArray()) {
            throw Heap.notFixed("reads an array that is");
        }
        return Objects.requireNonNull(Storage.ofArrayClass(origin.type));
    }

    /** The type of the null constant is void. */
    private Origin originOf(Symbol symbol) {
        if (symbol instanceof Known known) {
            Object sample = known.sample();
            Class<?> type = known.declaredType;
            if (!type.isArray() && sample != null && sample.getClass().isArray()) {
                type = sample.getClass();
                context.heap.guard(known, Guards.isInstance(type, true));
            }
            return new Origin(type, Set.of(new Place(known, 0)));
        }
        if (isNull(symbol)) {
            return new Origin(void.class, Set.of());
        }
        return symbol instanceof Computed(IrValue value) ? origins.getOrDefault(value, UNKNOWN) : UNKNOWN;
    }
}
