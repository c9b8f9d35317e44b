package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Each peer's code for one case at one size. The first peer added is the one that ratios are taken against. */
// The overloads take lambdas without parameters, which Java tells apart by result type. They keep boxing untimed.
@SuppressWarnings("FunctionalInterfaceClash")
public final class Trial {
    private final List<Entrant> entrants = new ArrayList<>();
    private Optional<Heap> heap = Optional.empty();
    private Optional<List<String>> warmUpCommand = Optional.empty();
    private boolean weighsSubject;

    public Trial add(Peer peer, LongSupplier code) {
        return enter(new Entrant.Hot(
                peer, () -> new Entrant.Code(sink -> sink.consume(code.getAsLong()), code::getAsLong)));
    }

    public Trial add(Peer peer, DoubleSupplier code) {
        return enter(new Entrant.Hot(
                peer, () -> new Entrant.Code(sink -> sink.consume(code.getAsDouble()), code::getAsDouble)));
    }

    /** Adds code that returns a stored result: an array, a list, statistics. See {@link Answers} for the kinds. */
    public Trial add(Peer peer, Supplier<?> code) {
        return addWithSetUp(peer, () -> code);
    }

    /** Adds code whose inputs are costly: {@code setUp} runs only in the JVM that times this peer. */
    public Trial addWithSetUp(Peer peer, Supplier<Supplier<?>> setUp) {
        return enter(new Entrant.Hot(peer, () -> Entrant.Code.of(setUp.get())));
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

    /** Gives the forks this heap. A smaller one is quicker to start. */
    public Trial in(Heap newHeap) {
        heap = Optional.of(newHeap);
        return this;
    }

    /** Measures the first peer's {@link ExtraMemory} too, if {@code wanted}. */
    public Trial weighingSubject(boolean wanted) {
        weighsSubject = wanted;
        return this;
    }

    /** Also runs a program that prints a {@link WarmUp#report}. Its last argument is the milliseconds to watch for. */
    public Trial watchingWarmUp(List<String> command) {
        warmUpCommand = Optional.of(command);
        return this;
    }

    Optional<Heap> heap() {
        return heap;
    }

    boolean weighsSubject() {
        return weighsSubject;
    }

    Optional<List<String>> warmUpCommand() {
        return warmUpCommand;
    }

    List<Entrant> entrants() {
        return entrants;
    }

    Entrant entrantOf(String peer) {
        return entrants.stream()
                .filter(entrant -> entrant.peer().name().equals(peer))
                .findFirst()
                .orElseThrow();
    }

    private Trial enter(Entrant entrant) {
        entrants.add(entrant);
        return this;
    }
}
