package dev.parray.properties;

import dev.parray.oracle.Kind;
import dev.parray.oracle.Rule;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A user's function, as the library gets it and as the oracle does. It prints as the place where it was written.
 *
 * @param input the kind of the elements that it takes
 */
record Lambda(String place, Object real, Kind input, Kind result, Function<Object[], Object> model) implements Rule {
    /** A function of plain values means what Java says, so the oracle simply calls it. */
    static Lambda of(Object real) {
        Method method = Arrays.stream(real.getClass().getInterfaces()[0].getMethods())
                .filter(candidate -> Modifier.isAbstract(candidate.getModifiers()))
                .findFirst()
                .orElseThrow();
        return new Lambda(
                caller(),
                real,
                Kind.of(method.getParameterTypes()[0]),
                Kind.of(method.getReturnType()),
                arguments -> Calls.invoke(method, real, arguments));
    }

    /** A function that itself uses arrays, with its meaning written again for the oracle. */
    static Lambda twin(Kind input, Kind result, Object real, Function<Object[], Object> model) {
        return new Lambda(caller(), real, input, result, model);
    }

    @Override
    public Object apply(Object... arguments) {
        return model.apply(arguments);
    }

    @Override
    public String toString() {
        return place;
    }

    private static String caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getMethodName().equals("<clinit>"))
                        .findFirst())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("lambda");
    }
}
