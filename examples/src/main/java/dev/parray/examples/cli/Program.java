package dev.parray.examples.cli;

import dev.parray.examples.input.Heap;
import dev.parray.examples.input.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What all commands share. Results go to standard output; progress, and a failure's one line, to standard error. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Program implements Callable<Integer> {
    static final int MAX_SIZE = 2_000_000_000;

    @Spec
    CommandSpec spec;

    @ParentCommand
    Main main;

    private final Progress progress = new Progress();

    /** @throws IllegalArgumentException with a message for the user, if the input is unfit */
    abstract void run();

    @Override
    public final Integer call() {
        try {
            progress.reportDuring(this::run, Progress.INTERVAL, this::printError);
            return ExitCode.OK;
        } catch (IllegalArgumentException unfit) {
            printError(String.valueOf(unfit.getMessage()));
        } catch (OutOfMemoryError _) {
            printError("this input does not fit " + Heap.describe());
        }
        return ExitCode.SOFTWARE;
    }

    @SuppressWarnings("AnnotateFormatMethod") // That would take a dependency on Error Prone's annotations.
    final void print(String format, Object... values) {
        spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
    }

    /** Call it after the run, so that the plan tells which kernels came into use. */
    final void explain(String title, Supplier<?> plan) {
        if (main.explain) {
            print("%nPlan of %s:%n%s", title, plan.get().toString().indent(2).stripTrailing());
        }
    }

    /** Takes the number of the step, level or other unit that the program has reached. */
    final IntConsumer progressBy(String unit) {
        return progress.counting(unit);
    }

    /** A copy that was cut inside its last number still parses. Only the missing line break gives it away. */
    final void warnIfCut(Path file) {
        // A pipe cannot be read a second time.
        if (!Files.isRegularFile(file)) {
            return;
        }
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            channel.position(Math.max(0, channel.size() - 1)).read(last);
            if (last.get(0) != '\n' && last.get(0) != '\r') {
                printError("warning: " + file + " does not end with a line break, so it may have been cut short");
            }
        } catch (IOException failure) {
            throw new InputException(file, failure);
        }
    }

    private void printError(String message) {
        spec.commandLine().getErr().println(spec.name() + ": " + message);
    }
}
