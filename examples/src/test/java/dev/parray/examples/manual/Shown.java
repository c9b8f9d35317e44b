package dev.parray.examples.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parray.PArray;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Compares what a snippet does with what its page shows. The calls are written by {@link Script}. */
public final class Shown {
    private static final ByteArrayOutputStream OUTPUT = new ByteArrayOutputStream();

    private Shown() {}

    /** Runs a page's compiled snippets, and keeps what they print. */
    static void run(Class<?> script) throws ReflectiveOperationException {
        PrintStream console = System.out;
        System.setOut(new PrintStream(OUTPUT, true, UTF_8));
        try {
            script.getMethod("run").invoke(null);
        } finally {
            System.setOut(console);
        }
    }

    public static void value(Object actual, String shown) throws ReflectiveOperationException {
        assertThat(text(actual)).isEqualTo(shown);
    }

    public static void failure(ThrowingCallable statement, String shown) {
        Throwable thrown = catchThrowable(statement);
        assertThat(thrown).as(shown).isNotNull();
        assertThat(thrown.getClass().getSimpleName() + ": " + thrown.getMessage())
                .startsWith(shown);
    }

    public static void forgetOutput() {
        OUTPUT.reset();
    }

    public static void output(String shown) {
        assertThat(portable(OUTPUT.toString(UTF_8))).isEqualToNormalizingNewlines(portable(shown));
    }

    /** Leaves out of a plan what depends on the processor, on timing and on where the snippet stands. */
    private static String portable(String output) {
        return output.strip().replaceAll("\\d+ lanes|\\d+-bit|once hot|in use|\\w+\\.java:\\d+", "_");
    }

    private static String text(Object value) throws ReflectiveOperationException {
        if (value instanceof PArray array) {
            Stream.Builder<String> elements = Stream.builder();
            var stream = (BaseStream<?, ?>) array.getClass().getMethod("stream").invoke(array);
            for (var iterator = stream.iterator(); iterator.hasNext(); ) {
                elements.add(text(iterator.next()));
            }
            return elements.build().collect(Collectors.joining(", ", "[", "]"));
        }
        String inBrackets = Arrays.deepToString(new Object[] {value});
        return value instanceof String ? "\"" + value + "\"" : inBrackets.substring(1, inBrackets.length() - 1);
    }
}
