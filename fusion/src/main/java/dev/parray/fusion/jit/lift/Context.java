package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of one {@link Lifter}, and what they count together. */
final class Context {
    /** The most bytecode instructions in a function and all that it calls. */
    static final int MAX_SIZE = 4_000;
    /** The most instructions interpreted for a function; the body of a loop is interpreted a few times. */
    private static final int MAX_WORK = 50 * MAX_SIZE;

    final Builder builder;
    final Arguments arguments;
    final Conditions conditions;
    final Heap heap;
    final ArrayReads arrays;
    final Merger merger;
    final Inliner calls;

    /** The number of places so far at which the real function might throw. */
    int faults;

    int costlyCalls;
    boolean hasLoops;
    /** Whether a path that can only throw, and so was not lifted, may use a class that nothing else does. */
    boolean skipsClasses;

    /** Whether the code is only to be looked at. It is then never run, and need not be proven to be the loaded code. */
    boolean examines;

    /** The innermost call of the user's own code that is being lifted. */
    @Nullable
    Activation userCall;

    /** Where the user's code gave each value that runs lane by lane. */
    final Map<IrValue, String> places = new HashMap<>();

    private int size;
    private int work;

    /** The counts to go back to when lifted code is dropped. */
    record Mark(Arguments.Mark arguments, int size, int costlyCalls) {}

    Context(Builder builder, Arguments arguments, IrValue values, Intrinsics intrinsics) {
        this.builder = builder;
        this.arguments = arguments;
        this.conditions = new Conditions(builder);
        this.heap = new Heap(this, values);
        this.arrays = new ArrayReads(this);
        this.merger = new Merger(this, intrinsics);
        this.calls = new Inliner(this, intrinsics);
    }

    void startFunction() {
        size = 0;
        work = 0;
    }

    void countInstruction() throws Refusal {
        if (++size > MAX_SIZE) {
            throw new Refusal(
                    "is longer than " + MAX_SIZE + " bytecode instructions with the methods that it calls",
                    "split it into several stages");
        }
        if (++work > MAX_WORK) {
            throw new Refusal("nests loops too deeply", "make the outer ones part of the pipeline");
        }
    }

    /** Gives a place to the values since the first {@code written} that need one and have none yet. */
    void notePlaces(int written, Supplier<@Nullable String> place) {
        for (IrValue value : builder.writtenSince(written)) {
            if (value.isVarying() && value.runsLaneByLane()) {
                places.computeIfAbsent(value, _ -> place.get());
            }
        }
    }

    Mark mark() {
        return new Mark(arguments.mark(), size, costlyCalls);
    }

    void dropCodeSince(Mark mark) {
        arguments.dropReadsSince(mark.arguments);
        size = mark.size;
        costlyCalls = mark.costlyCalls;
    }

    /** Leaves to the real function the elements for which it would throw. */
    void bailIf(Lanes lanes, IrValue condition) {
        if (condition.isConstant(1)) {
            throw bail(lanes);
        }
        if (!condition.isConstant(0)) {
            faults++;
            builder.bailIf(builder.and(lanes.mask(), condition));
        }
    }

    /** Bails out in all of the lanes. */
    DeadEnd bail(Lanes lanes) {
        faults++;
        builder.bailIf(lanes.mask());
        lanes.markGone();
        return new DeadEnd();
    }

    /** The value of a field that has not been written. */
    Computed zero(Class<?> type) {
        return new Computed(builder.constant(type == boolean.class ? Type.INT : Type.of(type), 0));
    }

    /** A symbol from outside as lifted code sees it, with an int for a boolean. */
    Symbol inward(Symbol symbol) {
        return symbol instanceof Computed(IrValue value) && value.type() == Type.BOOLEAN
                ? new Computed(conditions.toInt(value))
                : symbol;
    }
}
