package dev.parray.fusion.lift;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Symbol.Computed;
import dev.parray.fusion.lift.Symbol.Known;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Loads from captured arrays and from their rows. It notes each one, so that a store can be checked against them. */
final class ArrayReads {
    private static final Origin UNKNOWN = new Origin(Object.class, Set.of());

    private final Context context;
    private final Builder builder;
    /** For the objects that the kernel computes. */
    private final Map<Value, Origin> origins = new HashMap<>();

    /** A type that an object has, and where it may come from. */
    private record Origin(Class<?> type, Set<Place> places) {}

    private record Place(Known root, int depth) {}

    ArrayReads(Context context) {
        this.context = context;
        this.builder = context.builder;
    }

    Class<?> typeOf(Value object) {
        return origins.getOrDefault(object, UNKNOWN).type;
    }

    Value length(Symbol array, Lanes lanes) throws Refusal {
        context.heap.requireNonNull(array, lanes);
        return builder.length(storage(originOf(array), lanes), context.heap.reference(array));
    }

    Symbol load(Symbol array, Value index, Lanes lanes) throws Refusal {
        Origin origin = originOf(array);
        Storage storage = storage(origin, lanes);
        if (storage.type() == Type.OBJECT && index.isVarying()) {
            throw new Refusal("takes a different " + (origin.type.componentType().isArray() ? "row" : "object")
                    + " from an array for each element; use flat arrays of numbers");
        }
        Set<Place> rows = new LinkedHashSet<>();
        for (Place place : origin.places) {
            context.arguments.add(new Read(context.heap.slot(place.root), place.depth, index));
            rows.add(new Place(place.root, place.depth + 1));
        }
        context.faults++;
        Value element = builder.element(storage, context.heap.reference(array), index, lanes.mask());
        if (storage.type() == Type.OBJECT) {
            origins.put(element, new Origin(origin.type.componentType(), rows));
        }
        return context.inward(new Computed(element));
    }

    /** One of two arrays, either of which may be null. */
    Symbol select(Value condition, Symbol ifTrue, Symbol ifFalse) throws Refusal {
        Origin first = originOf(ifTrue);
        Origin second = originOf(ifFalse);
        Class<?> type = isNull(ifTrue) ? second.type : first.type;
        if (condition.isVarying() || !type.isArray() || (type != second.type && !isNull(ifFalse))) {
            throw Merger.cannotChoose();
        }
        Set<Place> places = new LinkedHashSet<>(first.places);
        places.addAll(second.places);
        Value chosen = builder.select(condition, context.heap.reference(ifTrue), context.heap.reference(ifFalse));
        origins.put(chosen, new Origin(type, places));
        return new Computed(chosen);
    }

    private static boolean isNull(Symbol symbol) {
        return symbol instanceof Computed(Value value) && value.isConstant();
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
        return symbol instanceof Computed(Value value) ? origins.getOrDefault(value, UNKNOWN) : UNKNOWN;
    }
}
