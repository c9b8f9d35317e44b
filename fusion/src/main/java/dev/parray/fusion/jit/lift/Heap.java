package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Closure;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import dev.parray.fusion.jit.lift.code.ClassCode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Objects that exist before the kernel runs: their fields become {@link Arguments}, and their classes guards. */
final class Heap {
    private static final Callee WORD = Callee.ofInstance(Values.class, "word", long.class, int.class);
    private static final Callee REFERENCE = Callee.ofInstance(Values.class, "reference", Object.class, int.class);
    private static final Source CONTENT = new Source.Content();

    private final Context context;
    private final Builder builder;
    private final IrValue values;

    Heap(Context context, IrValue values) {
        this.context = context;
        this.builder = context.builder;
        this.values = values;
    }

    Symbol staticField(Field field, Lanes lanes) throws Refusal {
        if (ClassCode.isJdk(field.getDeclaringClass()) && field.getName().equals("$assertionsDisabled")) {
            return new Computed(builder.of(1));
        }
        FieldReader reader = FieldReader.of(field);
        boolean ready = requireInitialised(field.getDeclaringClass(), lanes);
        return read(null, reader.weak, field.getType(), ready && Modifier.isFinal(field.getModifiers()));
    }

    Symbol field(Symbol owner, Field field, Lanes lanes) throws Refusal {
        if (owner instanceof Instance instance) {
            return Instances.get(instance, field);
        }
        requireNonNull(owner, lanes);
        if (!(owner instanceof Known known)) {
            throw notFixed("reads the field " + field.getName() + " of");
        }
        return fieldOfPresent(known, field);
    }

    /** Reads a field of an object that is known not to be null. */
    Symbol fieldOfPresent(Known owner, Field field) throws Refusal {
        Class<?> declaring = field.getDeclaringClass();
        if (Instances.isBox(declaring) || (declaring == Enum.class && field.getType() == int.class)) {
            return content(owner, field.getType());
        }
        boolean trusted = Modifier.isFinal(field.getModifiers())
                && (declaring.isRecord() || declaring.isHidden() || declaring.isEnum());
        return read(owner, FieldReader.of(field).weak, field.getType(), owner.isConstant && trusted);
    }

    /** The number of the given type in a box. */
    Symbol content(Known box, Class<?> type) {
        return read(box, CONTENT, type, box.isConstant);
    }

    Known derive(Known owner, UnaryOperator<Object> function) {
        return (Known) read(owner, new Source.Derived(function), Object.class, false);
    }

    Symbol read(@Nullable Known owner, Source source, Class<?> type, boolean isConstant) {
        Values now = new Values(1);
        source.fill(owner == null ? null : owner.sample(), now, 0);
        if (!type.isPrimitive()) {
            return new Known(owner, source, type, now.reference(0), isConstant);
        }
        Type held = context.zero(type).value().type();
        if (isConstant) {
            return new Computed(builder.constant(held, now.word(0)));
        }
        IrValue number = builder.reinterpret(builder.convert(word(owner, source), held.integral()), held);
        return new Computed(
                type == boolean.class ? context.conditions.toInt(context.conditions.truth(number)) : number);
    }

    /** Bails out while a class is not initialised, so that the real function does that. Says whether it is now. */
    boolean requireInitialised(Class<?> type, Lanes lanes) throws Refusal {
        Initialisation initialisation = Initialisation.of(type);
        if (initialisation.isDone()) {
            return true;
        }
        context.bailIf(lanes, builder.equal(word(null, initialisation.weak), builder.of(0L)));
        return false;
    }

    IrValue reference(Symbol symbol) throws Refusal {
        return switch (symbol) {
            case Known known -> builder.call(REFERENCE, values, builder.of(slot(known)));
            case Computed(IrValue value) -> value;
            default -> throw new Refusal("lets an object that it creates escape", "return a number instead");
        };
    }

    int slot(Known known) {
        return context.arguments.slot(known.owner, known.source);
    }

    void guard(Known known, Source guard) {
        if (!known.isConstant) {
            context.arguments.slot(known, guard);
        }
    }

    void requireNonNull(Symbol symbol, Lanes lanes) throws Refusal {
        if (symbol instanceof Known known
                && known.sample() != null
                && lanes.mask().isConstant(1)) {
            guard(known, Guards.NOT_NULL);
        } else {
            context.bailIf(lanes, isNull(symbol));
        }
    }

    IrValue isNull(Symbol symbol) throws Refusal {
        if (symbol instanceof Known known && (known.isConstant || known.source instanceof Source.Root)) {
            return builder.of(known.sample() == null);
        }
        if (symbol instanceof Computed(IrValue value) && value.isConstant()) {
            return builder.of(true);
        }
        if (symbol instanceof Instance row && ArrayReads.isRow(row)) {
            return context.arrays.isMissing(row);
        }
        return isOnHeap(symbol)
                ? builder.equal(reference(symbol), builder.constant(Type.OBJECT, 0))
                : builder.of(false);
    }

    @SuppressWarnings("ReferenceEquality") // It is the identity that the bytecode asks for.
    IrValue isSame(Symbol left, Symbol right) throws Refusal {
        if (left instanceof Known first && right instanceof Known second && first.isConstant && second.isConstant) {
            return builder.of(first.sample() == second.sample());
        }
        if (isNull(left).isConstant(1) || isNull(right).isConstant(1)) {
            return builder.and(isNull(left), isNull(right));
        }
        if (isOnHeap(left) && isOnHeap(right)) {
            return builder.equal(reference(left), reference(right));
        }
        throw new Refusal("compares an object that it creates by identity", "compare numbers instead");
    }

    /** Whether an object has a type, supposing that it is not null. */
    boolean hasType(Symbol symbol, Class<?> type) throws Refusal {
        return switch (symbol) {
            case Instance row when ArrayReads.isRow(row) -> type.isAssignableFrom(context.arrays.typeOfRow(row));
            case Instance instance -> type.isAssignableFrom(instance.type());
            case Closure closure -> type.isAssignableFrom(closure.type()) || undecided(type);
            case Known known when type.isAssignableFrom(known.declaredType) -> true;
            case Known known -> {
                boolean expected = known.sample() == null || type.isInstance(known.sample());
                guard(known, Guards.isInstance(type, expected));
                yield expected;
            }
            case Computed(IrValue value) ->
                value.isConstant() || type.isAssignableFrom(context.arrays.typeOf(value)) || undecided(type);
            case Symbol.Foreign _ -> true;
        };
    }

    /** Java's cast, which null passes. */
    Symbol cast(Symbol symbol, Class<?> type, Lanes lanes) throws Refusal {
        if (!hasType(symbol, type)) {
            context.bailIf(lanes, builder.not(isNull(symbol)));
            return context.zero(type);
        }
        return symbol instanceof Known known && known.declaredType.isAssignableFrom(type)
                ? new Known(known.owner, known.source, type, known.sample(), known.isConstant)
                : symbol;
    }

    /** The sample of a known object; null for any other symbol. */
    static @Nullable Object sampleOf(Symbol symbol) {
        return symbol instanceof Known known ? known.sample() : null;
    }

    static Refusal notFixed(String action) {
        return new Refusal(action + " an object that is not the same for all elements", "keep its numbers in arrays");
    }

    private static boolean undecided(Class<?> type) throws Refusal {
        throw notFixed("looks for the type " + type.getSimpleName() + " in");
    }

    private static boolean isOnHeap(Symbol symbol) {
        return symbol instanceof Known || symbol instanceof Computed;
    }

    private IrValue word(@Nullable Known owner, Source source) {
        return builder.call(WORD, values, builder.of(context.arguments.slot(owner, source)));
    }
}
