package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes what functions compute into one builder, inside its main loop. Uniform inputs give scalar code and varying
 * ones vector code. Where a function would throw in a live lane, the code bails out. After a {@link Refusal} the
 * builder may hold half a function, and must be thrown away.
 */
public final class Lifter {
    private final Context context;
    private int nesting;

    /** {@code values} evaluates to what {@code arguments} has read. */
    public Lifter(Builder builder, Arguments arguments, IrValue values, Intrinsics intrinsics) {
        this.context = new Context(builder, arguments, values, intrinsics);
    }

    /** Calls a function in the live lanes. The result means nothing in the others. {@link Intrinsics} may call this. */
    public Symbol apply(Symbol function, Signature signature, IrValue live, Symbol... inputs) throws Refusal {
        Arguments.Mark start = context.arguments.mark();
        boolean outermost = nesting++ == 0;
        if (outermost) {
            context.startFunction();
        }
        Object sample = Heap.sampleOf(function);
        int written = context.builder.written();
        try {
            Symbol result = call(function, signature.method(), live, inputs);
            if (sample != null) {
                // A reference to a method of the JDK has no code of the user's.
                context.notePlaces(written, () -> Places.of(sample));
            }
            return signature.result() == Type.BOOLEAN ? new Computed(context.conditions.truth(number(result))) : result;
        } catch (Refusal refusal) {
            if (outermost) {
                context.arguments.dropAllSince(start);
            }
            throw refusal.reason().place() != null || sample == null ? refusal : refusal.at(Places.of(sample));
        } finally {
            nesting--;
        }
    }

    /** Writes a function only to be looked at. Even after a refusal, the arguments keep the guards that led to it. */
    Symbol examine(Symbol function, Signature signature, Symbol... inputs) throws Refusal {
        context.examines = true;
        return call(function, signature.method(), context.builder.of(true), inputs);
    }

    /** The class that an object which this lifter's code computes is known to have. */
    Class<?> typeOf(IrValue object) {
        return context.arrays.typeOf(object);
    }

    /** The number that a symbol is, or that it holds if it is a box that lifted code made. */
    public IrValue number(Symbol symbol) throws Refusal {
        if (symbol instanceof Instance box && Instances.isBox(box.type())) {
            return number(box.field(Instances.VALUE));
        }
        if (symbol instanceof Computed(IrValue value) && value.type() != Type.OBJECT) {
            return value;
        }
        throw new Refusal("gives an object where the kernel needs a number", "return a primitive");
    }

    /** The uniform value of an object that exists outside lifted code. */
    public IrValue reference(Symbol symbol) throws Refusal {
        return context.heap.reference(symbol);
    }

    /** An object that cannot be changed, whose other fields are zero. */
    public Symbol instance(Class<?> type, Map<String, Symbol> fields) {
        Instance instance = Instances.create(context, type, null);
        fields.forEach((name, value) -> instance.fields.put(name, context.inward(value)));
        return instance;
    }

    /** Whether it is an array that lifted code has created. */
    public static boolean isLocalArray(Symbol symbol) {
        return symbol instanceof Instance instance && instance.type().isArray();
    }

    /** An array that cannot be changed. */
    public static Symbol arrayOf(Class<?> component, List<Symbol> elements) {
        return LocalArrays.of(component, elements, null);
    }

    /** Reads an element, and bails out in the live lanes if there is none. */
    public Symbol element(Symbol array, IrValue index, IrValue live) throws Refusal {
        try {
            return context.arrays.load(array, index, Lanes.of(context.builder, live));
        } catch (DeadEnd outOfBounds) {
            throw alwaysThrows();
        }
    }

    /** Reads a field, and bails out in the live lanes if the owner is null. */
    public Symbol field(Known owner, Class<?> declaring, String name, IrValue live) throws Refusal {
        try {
            return context.heap.field(owner, FieldReader.resolve(declaring, name), Lanes.of(context.builder, live));
        } catch (DeadEnd ownerIsNull) {
            throw alwaysThrows();
        }
    }

    /** The object that a symbol is now. {@link Arguments#read} gives null once it is another. */
    public Object constant(Symbol symbol) throws Refusal {
        Object sample = Heap.sampleOf(symbol);
        if (sample == null) {
            throw new Refusal(
                    "computes an object that must be fixed before the pipeline runs", "create it outside the function");
        }
        context.heap.guard((Known) symbol, Guards.isSame(sample));
        return sample;
    }

    /** Makes {@link Arguments#read} give null if the object is null or fails the test, which is kept strongly. */
    public void guard(Known known, Predicate<Object> test) {
        context.arguments.slot(known, new Source.Test(test));
    }

    /** What a function, which is kept strongly, makes of an object on each read. Null gives null. */
    public Known derive(Known known, UnaryOperator<Object> function) {
        return context.heap.derive(known, function);
    }

    /** The line of the user's code that is being lifted, if any is. */
    public @Nullable String place() {
        return context.userCall == null ? null : context.userCall.place();
    }

    /** The line of the user's code that gave a value which runs lane by lane, if any did. */
    public @Nullable String placeOf(IrValue value) {
        return context.places.get(value);
    }

    /** Whether any function so far has a loop. */
    public boolean hasLoops() {
        return context.hasLoops;
    }

    /** Whether a function so far may, on its way to throwing, use a class that the lifted code does not. */
    public boolean skipsClasses() {
        return context.skipsClasses;
    }

    /** The number of calls so far of costly methods, such as {@code Math.exp}. */
    public int calls() {
        return context.costlyCalls;
    }

    private Symbol call(Symbol function, Callee method, IrValue live, Symbol... inputs) throws Refusal {
        List<Symbol> arguments = new ArrayList<>(List.of(function));
        for (Symbol input : inputs) {
            arguments.add(context.inward(input));
        }
        Target target = new Target(MethodHandleInfo.REF_invokeInterface, method.owner(), method.name(), method.type());
        try {
            return context.calls.invoke(target, arguments, Lanes.of(context.builder, live));
        } catch (DeadEnd everyLaneBailedOut) {
            throw alwaysThrows();
        } catch (LinkageError e) {
            throw new Refusal("uses a class that cannot be loaded: " + e, "put it on the class path");
        }
    }

    private static Refusal alwaysThrows() {
        return new Refusal("throws for every element", "run the pipeline to see the exception");
    }
}
