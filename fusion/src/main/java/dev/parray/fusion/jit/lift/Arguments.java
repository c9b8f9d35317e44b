package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.Symbol.Known;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the lifted code of one plan reads from its functions, and what it assumes of them. It refers to no user class or
 * object strongly. One thread at a time may lift into it, while any number read. Lifting adds slots, so a kernel needs
 * {@link Values} that were read after it was lifted.
 */
public final class Arguments {
    private static final int NO_OWNER = -1;
    private static final Values NO_VALUES = new Values(0);

    private final List<Read> reads = new ArrayList<>();
    private volatile Step[] steps = {};

    /** Fills the slot at its own position from the object in an earlier one. */
    private record Step(int owner, Source source) {}

    /** A state to go back to. */
    record Mark(int steps, int reads) {}

    /** The object, never null, that {@link #read} gets for {@code slot}. */
    public Known root(int slot, Object sample) {
        return new Known(null, new Source.Root(slot), Object.class, sample, false);
    }

    /** Reads every value, in a few nanoseconds each. Returns null if the lifted code does not fit these roots. */
    public @Nullable Values read(IntFunction<Object> roots) {
        Step[] program = steps;
        Values values = program.length == 0 ? NO_VALUES : new Values(program.length);
        for (int slot = 0; slot < program.length; slot++) {
            Step step = program[slot];
            if (step.source instanceof Source.Root root) {
                values.references[slot] = roots.apply(root.slot());
            } else if (!step.source.fill(step.owner == NO_OWNER ? null : values.references[step.owner], values, slot)) {
                return null;
            }
        }
        return values;
    }

    /** Whether the lifted code assumes more of its objects than that they are not null, and the roots' classes. */
    public boolean hasGuards() {
        Step[] all = steps;
        return Arrays.stream(all)
                .anyMatch(step -> step.source.isGuard() && !(all[step.owner].source instanceof Source.Root));
    }

    /** Whether some call was not followed, because its receiver was null. */
    boolean assumesNull() {
        for (Step step : steps) {
            if (step.source.equals(Guards.IS_NULL)) {
                return true;
            }
        }
        return false;
    }

    /** Every array load that has been lifted. */
    public synchronized List<Read> reads() {
        return List.copyOf(reads);
    }

    synchronized void add(Read read) {
        reads.add(read);
    }

    /** The slot that {@code source} fills from {@code owner}. Only what is given a slot is ever read. */
    int slot(@Nullable Known owner, Source source) {
        Step step = new Step(owner == null ? NO_OWNER : slot(owner.owner, owner.source), source);
        int slot = Arrays.asList(steps).indexOf(step);
        if (slot >= 0) {
            return slot;
        }
        Step[] longer = Arrays.copyOf(steps, steps.length + 1);
        longer[steps.length] = step;
        steps = longer;
        return longer.length - 1;
    }

    synchronized Mark mark() {
        return new Mark(steps.length, reads.size());
    }

    /** Forgets the loads of code that was dropped. */
    synchronized void dropReadsSince(Mark mark) {
        reads.subList(mark.reads, reads.size()).clear();
    }

    /** Forgets a function that was refused, so that its guards cannot fail the others. */
    void dropAllSince(Mark mark) {
        dropReadsSince(mark);
        steps = Arrays.copyOf(steps, mark.steps);
    }
}
