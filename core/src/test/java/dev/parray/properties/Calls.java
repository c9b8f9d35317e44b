package dev.parray.properties;

import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Calls public methods by name, so that one generator serves every element type, and the oracle too. */
final class Calls {
    private Calls() {}

    /** Calls a method of the receiver, or a static one if the receiver is a class. */
    static Object call(Object receiver, String name, Object... arguments) {
        Class<?> type = receiver instanceof Class<?> named ? named : receiver.getClass();
        Method method = find(type, name, arguments)
                .orElseThrow(() -> new AssertionError(type.getName() + " has no " + name
                        + Arrays.stream(arguments)
                                .map(argument -> argument.getClass().getSimpleName())
                                .toList()));
        return invoke(method, receiver, arguments);
    }

    static Object invoke(Method method, Object receiver, Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw new AssertionError(method.getName() + " failed", e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method + " is not public", e);
        }
    }

    static Optional<Method> find(Class<?> type, String name, Object... arguments) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name) && accepts(method, arguments))
                .findFirst();
    }

    private static boolean accepts(Method method, Object[] arguments) {
        MethodType boxed =
                MethodType.methodType(void.class, method.getParameterTypes()).wrap();
        return boxed.parameterCount() == arguments.length
                && IntStream.range(0, arguments.length)
                        .allMatch(i -> boxed.parameterType(i).isInstance(arguments[i]));
    }
}
