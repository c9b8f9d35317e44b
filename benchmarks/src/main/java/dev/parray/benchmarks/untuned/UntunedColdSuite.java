package dev.parray.benchmarks.untuned;

import dev.parray.benchmarks.harness.Answers;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Commands;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.benchmarks.harness.WarmUp;
import java.util.List;
import java.util.function.Supplier;

/** Each untuned pipeline in a JVM that has only made its inputs: the first call, and the way to full speed. */
public final class UntunedColdSuite implements Suite {
    private enum Task {
        FIRST_CALL,
        FIRST_STREAM,
        WARM_UP
    }

    @Override
    public List<Case> cases() {
        return Pipeline.cases(UntunedColdSuite::trial, Case.LARGE, Case.HUGE);
    }

    @Override
    public Layout layout() {
        return Layout.SIZES_ACROSS;
    }

    private static Trial trial(Pipeline pipeline, int n) {
        Trial trial = new Trial()
                .addProgram(Peer.PARRAY, command(Task.FIRST_CALL, pipeline, n))
                .addProgram(Peer.PARALLEL_STREAM, command(Task.FIRST_STREAM, pipeline, n));
        return n < Case.HUGE ? trial.watchingWarmUp(command(Task.WARM_UP, pipeline, n)) : trial;
    }

    private static List<String> command(Task task, Pipeline pipeline, int n) {
        return Commands.java(
                pipeline.heap(n).options(), FreshJvm.class, task.name(), pipeline.key(), Integer.toString(n));
    }

    /** Takes a task, a pipeline's key, a size and the milliseconds to watch a warm-up for. */
    public static final class FreshJvm {
        private FreshJvm() {}

        public static void main(String[] arguments) {
            Task task = Task.valueOf(arguments[0]);
            Pipeline.Ways ways = Pipeline.withKey(arguments[1]).at(Integer.parseInt(arguments[2]));
            Supplier<?> code = task == Task.FIRST_STREAM ? ways.stream(true) : ways.parray();
            if (task == Task.WARM_UP) {
                System.out.println(
                        WarmUp.watch(code, Integer.parseInt(arguments[3])).report());
                return;
            }
            long start = System.nanoTime();
            Object answer = code.get();
            long nanos = System.nanoTime() - start;
            System.out.println(Answers.text(answer) + " " + nanos);
        }
    }
}
