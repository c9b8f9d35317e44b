package dev.parray.task;

import dev.parray.gang.work.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Reads of values that have not finished, which no edge announced. Captured values form no cycle, since a lambda can
 * capture only what exists. So every cycle is closed by such a read, and is found here before anybody waits.
 */
final class Reads {
    /**
     * What each running statement is reading now: several values, if it reads from a pipeline or tasks. One table
     * serves all flows, since a cycle may span them. Guarded by itself.
     */
    private static final Map<Value<?>, List<Value<?>[]>> IN_PROGRESS = new HashMap<>();

    private Reads() {}

    /** Returns when {@code wanted} has finished, having run it and its ancestors where nobody else had begun to. */
    static void demand(Value<?> wanted) {
        whileReading(new Value<?>[] {wanted}, () -> finishWithAncestors(wanted, Scope.current()));
    }

    /** Runs {@code wait}, which returns when the values have finished, unless one of them waits for the caller. */
    static void whileReading(Value<?>[] wanted, Runnable wait) {
        if (!(Scope.current().task() instanceof Value<?> reader)) {
            wait.run();
            return;
        }
        try {
            synchronized (IN_PROGRESS) {
                refuseCycle(reader, wanted);
                IN_PROGRESS.computeIfAbsent(reader, _ -> new ArrayList<>()).add(wanted);
            }
            wait.run();
        } finally {
            synchronized (IN_PROGRESS) {
                List<Value<?>[]> reading = IN_PROGRESS.get(reader);
                if (reading != null && reading.remove(wanted) && reading.isEmpty()) {
                    IN_PROGRESS.remove(reader);
                }
            }
        }
    }

    private static void finishWithAncestors(Value<?> wanted, Scope scope) {
        List<Value<?>> unfinished = new ArrayList<>(List.of(wanted));
        Set<Value<?>> seen = new HashSet<>();
        for (int index = 0; index < unfinished.size(); index++) {
            for (Value<?> parent : unfinished.get(index).parents) {
                if (!parent.isDone() && seen.add(parent)) {
                    unfinished.add(parent);
                }
            }
        }
        unfinished.sort(Comparator.comparingInt(value -> value.position));
        for (Value<?> value : unfinished) {
            value.finish(scope);
        }
    }

    /** Searches all that {@code wanted} waits for. It has all finished when the read returns, so the cost is paid once. */
    private static void refuseCycle(Value<?> reader, Value<?>[] wanted) {
        Map<Value<?>, Value<?>> neededBy = new HashMap<>();
        Deque<Value<?>> frontier = new ArrayDeque<>();
        BiConsumer<Value<?>, Value<?>[]> reach = (value, needs) -> {
            for (Value<?> needed : needs) {
                if (!needed.isDone() && neededBy.putIfAbsent(needed, value) == null) {
                    frontier.add(needed);
                }
            }
        };
        reach.accept(reader, wanted);
        while (!frontier.isEmpty() && !neededBy.containsKey(reader)) {
            Value<?> value = frontier.remove();
            reach.accept(value, value.parents);
            IN_PROGRESS.getOrDefault(value, List.of()).forEach(reading -> reach.accept(value, reading));
        }
        if (neededBy.containsKey(reader)) {
            throw new IllegalStateException(describeCycle(reader, neededBy));
        }
    }

    /** Starts at the earliest statement, so that the message does not depend on which thread closed the cycle. */
    private static String describeCycle(Value<?> reader, Map<Value<?>, Value<?>> neededBy) {
        List<Value<?>> cycle = new ArrayList<>();
        Value<?> value = reader;
        do {
            cycle.add(value);
            value = neededBy.getOrDefault(value, reader);
        } while (!value.equals(reader));
        Collections.reverse(cycle);
        Value<?> earliest = Collections.min(cycle, Comparator.comparingInt(member -> member.position));
        Collections.rotate(cycle, -cycle.indexOf(earliest));
        cycle.add(earliest);
        return cycle.stream()
                .map(member -> '"' + member.name() + '"')
                .collect(Collectors.joining(" needs ", "Statements form a cycle: ", ""));
    }
}
