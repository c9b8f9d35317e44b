package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Each peer's code for one case at one size. The first peer added is the one that ratios are taken against. */
// The overloads take lambdas without parameters, which Java tells apart by result type. They keep boxing untimed.
@SuppressWarnings("FunctionalInterfaceClash")
public final class Trial {
    private final List<Entrant> entrants = new ArrayList<>();

    public Trial add(Peer peer, LongSupplier code) {
        return enter(new Entrant.Hot(peer, sink -> sink.consume(code.getAsLong()), code::getAsLong));
    }

    public Trial add(Peer peer, DoubleSupplier code) {
        return enter(new Entrant.Hot(peer, sink -> sink.consume(code.getAsDouble()), code::getAsDouble));
    }

    /** Adds code that returns a stored result: an array, a list, statistics. See {@link Answers} for the kinds. */
    public Trial add(Peer peer, Supplier<?> code) {
        return enter(new Entrant.Hot(peer, sink -> sink.consume(code.get()), code));
    }

    /** Adds a program that times itself, as {@link Entrant.Program} describes. */
    public Trial addProgram(Peer peer, List<String> command) {
        return enter(new Entrant.Program(peer, command));
    }

    /** Keeps these peers only if {@code wanted}: not every size calls for every peer. */
    public Trial onlyIf(boolean wanted, Peer... peers) {
        if (!wanted) {
            entrants.removeIf(entrant -> List.of(peers).contains(entrant.peer()));
        }
        return this;
    }

    List<Entrant> entrants() {
        return entrants;
    }

    private Trial enter(Entrant entrant) {
        entrants.add(entrant);
        return this;
    }
}
