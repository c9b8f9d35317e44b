package dev.parray.fusion.tree;

import dev.parray.fusion.ir.Callee;
import dev.parray.fusion.ir.Type;

/** The method of a functional interface through which a user's function is called. Keep each in a constant. */
public final class Signature {
    private final Callee method;
    private final Type result;
    private final Signature inOrder;

    /** Describes the abstract method of a public interface, by its erased types. */
    public Signature(Class<?> type, String name, Class<?> result, Class<?>... parameters) {
        this.method = Callee.ofInstance(type, name, result, parameters);
        this.result = Type.of(result);
        this.inOrder = new Signature(method, this.result);
    }

    private Signature(Callee method, Type result) {
        this.method = method;
        this.result = result;
        this.inOrder = this;
    }

    /** The same method, of an operator that is not associative, and so must run as in a plain loop. */
    public Signature inOrder() {
        return inOrder;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isInOrder() {
        return inOrder == this;
    }

    public Callee method() {
        return method;
    }

    public Type result() {
        return result;
    }
}
