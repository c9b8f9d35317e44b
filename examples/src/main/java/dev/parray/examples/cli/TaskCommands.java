package dev.parray.examples.cli;

import dev.parray.PArray;
import dev.parray.examples.tasks.CountingLoops;
import dev.parray.examples.tasks.Fibonacci;
import dev.parray.examples.tasks.MergeSort;
import dev.parray.examples.tasks.Quicksort;
import dev.parray.task.Dataflow;
import dev.parray.task.Value;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The drivers of the programs that fork tasks. Only the dataflow has a plan to explain. */
final class TaskCommands {
    private TaskCommands() {}

    @Command(name = "fibonacci", description = "Computes a Fibonacci number, forking at every call.")
    static final class Recurse extends Program {
        private static final int LAST_THAT_FITS = 92;

        @Option(names = "--index", description = "Which number. Each one more takes 1.6 times as long.")
        int index = 35;

        @Override
        void run() {
            if (index > LAST_THAT_FITS) {
                throw new IllegalArgumentException(
                        "--index is " + index + ", but a long holds none past " + LAST_THAT_FITS);
            }
            print("fibonacci(%d) = %d", index, Fibonacci.of(index));
        }
    }

    abstract static class Sort extends Program {
        @Option(names = "--count", description = "How many random ints to sort.")
        int count = 2_000_000;

        abstract int[] sorted(int[] values);

        @Override
        final void run() {
            int[] sorted = sorted(
                    PArray.randomLongs(count, 1).mapToInt(bits -> (int) bits).toArray());
            print("%d ints: least %d, median %d, greatest %d", count, sorted[0], sorted[count / 2], sorted[count - 1]);
        }
    }

    @Command(name = "quicksort", description = "Sorts random ints in place, forking at every split.")
    static final class SortInPlace extends Sort {
        @Override
        int[] sorted(int[] values) {
            Quicksort.sort(values);
            return values;
        }
    }

    @Command(name = "mergesort", description = "Sorts random ints by merging, forking at every split.")
    static final class SortByMerging extends Sort {
        @Override
        int[] sorted(int[] values) {
            return MergeSort.sorted(values);
        }
    }

    @Command(name = "dataflow", description = "Runs two counting loops that a dataflow finds independent.")
    static final class Flow extends Program {
        @Option(names = "--limit", description = "How far each loop counts.")
        int limit = 200_000_000;

        @Override
        void run() {
            Dataflow flow = new Dataflow();
            Value<Long> total = CountingLoops.addTo(flow, limit);
            flow.run();
            print("multiples of 3 plus multiples of 5, up to %d: %d", limit, total.get());
            explain("the flow, for Graphviz", flow::toDot);
        }
    }
}
