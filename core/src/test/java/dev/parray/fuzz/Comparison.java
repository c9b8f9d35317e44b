package dev.parray.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.parray.PArray;
import dev.parray.PIntArray;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs one lambda in pipelines, and compares them with calling it element by element: bits and exceptions. */
final class Comparison {
    private static final int LENGTH = Surroundings.LENGTH + 11;
    private static final int PLANTED_FAILURES = 4;
    private static final int HOT_LENGTH = 4_096;
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(Long.getLong("fuzz.seconds", 3));
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Specimen specimen;
    private final Class<?> functionType;
    private final Object function;
    private final Object inputs;
    /** The lambda's result, or what it throws, for each input. */
    private final Object[] outcomes;

    private final List<String> plans = new ArrayList<>();

    Comparison(Specimen specimen, Class<?> compiled) throws ReflectiveOperationException {
        Random random = new Random(specimen.seed());
        Method create = compiled.getMethod("create", Surroundings.class);
        this.specimen = specimen;
        this.functionType = create.getReturnType();
        this.function = create.invoke(null, new Surroundings(random));
        this.inputs = specimen.parameter().array(random, LENGTH);
        this.outcomes = outcomesOf(inputs);
    }

    /** The plan of each kind of pipeline that has been checked. */
    List<String> plans() {
        return plans;
    }

    /** Maps whole vectors; then vectors whose dead lanes hold the inputs that throw; then consecutive numbers. */
    void checkCold() {
        if (!alwaysThrows()) {
            int[] tiled = tiledPassing(LENGTH);
            check(stored(pick(tiled)), tiled, outcomes);
        }
        check(stored(inputs), IntStream.range(0, LENGTH).toArray(), outcomes);
        plans.add(mapped(stored(inputs)).explain().toString());
        checkFiltered(this::storedAt, outcomes);
        if (specimen.parameter().isIntegral()) {
            Object counting = specimen.parameter() == Numeric.INT
                    ? IntStream.range(0, LENGTH).toArray()
                    : IntStream.range(0, LENGTH).asLongStream().toArray();
            checkFiltered(at -> counting instanceof int[] ? at : at.mapToLong(i -> i), outcomesOf(counting));
        }
    }

    /**
     * Repeats the pipeline until its vectors are no longer allocated, which only C2 achieves, and checks it again. Returns
     * false if they still are.
     *
     * @param mustCompile whether to wait for as long as the slowest machine might need
     */
    boolean checkHot(boolean mustCompile) {
        int[] tiled = tiledPassing(HOT_LENGTH);
        PArray source = stored(pick(tiled));
        PArray pipeline = mapped(source);
        long deadline = System.nanoTime() + (mustCompile ? Duration.ofMinutes(1) : LONGEST_WARM_UP).toNanos();
        boolean compiled = false;
        while (!compiled && System.nanoTime() < deadline) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            call(pipeline, "toArray");
            compiled = THREADS.getCurrentThreadAllocatedBytes() - before
                    < HOT_LENGTH * (specimen.result().bytes() + 1L);
        }
        check(source, tiled, outcomes);
        check(stored(inputs), IntStream.range(0, LENGTH).toArray(), outcomes);
        return compiled;
    }

    boolean alwaysThrows() {
        return passing(outcomes).length == 0;
    }

    private void checkFiltered(Function<PIntArray, PArray> load, Object[] expected) {
        boolean[] wanted = new boolean[LENGTH];
        Arrays.stream(passing(expected)).forEach(i -> wanted[i] = true);
        PArray source = load.apply(PArray.indices(LENGTH).filter(i -> wanted[i]));
        check(source, passing(expected), expected);
        int[] failing = IntStream.range(0, LENGTH)
                .filter(i -> !wanted[i])
                .limit(PLANTED_FAILURES)
                .toArray();
        for (int planted : failing) {
            wanted[planted] = true;
            check(source, IntStream.range(0, LENGTH).filter(i -> wanted[i]).toArray(), expected);
            wanted[planted] = false;
        }
        plans.add(mapped(source).explain().toString());
    }

    private int[] tiledPassing(int length) {
        int[] passing = passing(outcomes);
        return IntStream.range(0, length).map(i -> passing[i % passing.length]).toArray();
    }

    /** The source holds the inputs at the given positions. */
    private void check(PArray source, int[] positions, Object[] all) {
        List<Object> expected = Arrays.stream(positions).mapToObj(i -> all[i]).toList();
        Object failure = expected.stream()
                .filter(Throwable.class::isInstance)
                .findFirst()
                .orElse(null);
        PArray pipeline = mapped(source);
        if (failure instanceof Throwable thrown) {
            Throwable actual = catchThrowable(() -> call(pipeline, "toArray"));
            assertThat(actual).isExactlyInstanceOf(thrown.getClass());
            // The JIT drops the message of an exception that it has seen often.
            if (thrown.getMessage() != null && actual.getMessage() != null) {
                assertThat(actual).hasMessage(thrown.getMessage());
            }
        } else {
            // Boxes tell the two zeros apart, and take all NaNs as one.
            assertThat(boxed(call(pipeline, "toArray"))).isEqualTo(expected);
        }
    }

    private Object[] outcomesOf(Object arguments) {
        Method method = Arrays.stream(functionType.getMethods())
                .filter(each -> Modifier.isAbstract(each.getModifiers()))
                .findFirst()
                .orElseThrow();
        return boxed(arguments).stream()
                .map(argument -> {
                    try {
                        return invoke(method, function, argument);
                    } catch (RuntimeException thrown) {
                        return thrown;
                    }
                })
                .toArray();
    }

    private PArray mapped(PArray source) {
        String name = specimen.parameter() == specimen.result()
                ? "map"
                : "mapTo" + specimen.result().title();
        return (PArray) invoke(method(source, name, functionType), source, function);
    }

    private PArray storedAt(PIntArray at) {
        return switch (inputs) {
            case int[] ints -> at.map(i -> ints[i]);
            case long[] longs -> at.mapToLong(i -> longs[i]);
            case float[] floats -> at.mapToFloat(i -> floats[i]);
            default -> {
                double[] doubles = (double[]) inputs;
                yield at.mapToDouble(i -> doubles[i]);
            }
        };
    }

    private Object pick(int[] positions) {
        Object picked = Array.newInstance(specimen.parameter().primitive, positions.length);
        for (int i = 0; i < positions.length; i++) {
            Array.set(picked, i, Array.get(inputs, positions[i]));
        }
        return picked;
    }

    private static PArray stored(Object array) {
        return switch (array) {
            case int[] ints -> PArray.of(ints);
            case long[] longs -> PArray.of(longs);
            case float[] floats -> PArray.of(floats);
            default -> PArray.of((double[]) array);
        };
    }

    private static int[] passing(Object[] outcomes) {
        return IntStream.range(0, outcomes.length)
                .filter(i -> outcomes[i] instanceof Number)
                .toArray();
    }

    private static List<Object> boxed(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }

    private static Object call(PArray array, String name) {
        return invoke(method(array, name), array);
    }

    private static Method method(PArray array, String name, Class<?>... parameters) {
        try {
            return array.getClass().getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    private static Object invoke(Method method, Object receiver, Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
