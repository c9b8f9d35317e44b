package dev.parray.fusion.tree;

import dev.parray.fusion.ir.Callee;
import dev.parray.fusion.ir.Type;

/** The method of a functional interface through which a user's function is called. Keep each in a constant. */
public final class Signature {
    private final Callee method;
    private final Type result;

    /** Describes the abstract method of a public interface, by its erased types. */
    public Signature(Class<?> type, String name, Class<?> result, Class<?>... parameters) {
        this.method = Callee.ofInstance(type, name, result, parameters);
        this.result = Type.of(result);
    }

    public Callee method() {
        return method;
    }

    public Type result() {
        return result;
    }
}
