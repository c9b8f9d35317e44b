package dev.parray.fusion.jit.lift.code;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A value for each class, which pins neither that class's loader nor this library's. */
public final class PerClass<T> {
    private final Function<Class<?>, T> compute;
    /** A value kept on a class that outlives this library would pin the library. */
    private final Map<Class<?>, T> ofAncestors = new ConcurrentHashMap<>();

    private final ClassValue<T> ofOthers = new ClassValue<>() {
        @Override
        protected T computeValue(Class<?> type) {
            return compute.apply(type);
        }
    };

    public PerClass(Function<Class<?>, T> compute) {
        this.compute = compute;
    }

    public T get(Class<?> type) {
        return outlivesLibrary(type) ? ofAncestors.computeIfAbsent(type, compute) : ofOthers.get(type);
    }

    public void remove(Class<?> type) {
        ofAncestors.remove(type);
        ofOthers.remove(type);
    }

    private static boolean outlivesLibrary(Class<?> type) {
        ClassLoader loader = PerClass.class.getClassLoader();
        while (loader != null) {
            loader = loader.getParent();
            if (Objects.equals(loader, type.getClassLoader())) {
                return true;
            }
        }
        return false;
    }
}
