package dev.parray.fusion.jit.ir;

import java.lang.invoke.MethodType;

/** A public method that a kernel calls. An instance method takes its receiver as the first operand. */
public final class Callee {
    private final Class<?> owner;
    private final String name;
    private final MethodType type;
    private final boolean isStatic;

    private Callee(Class<?> owner, String name, MethodType type, boolean isStatic) {
        this.owner = owner;
        this.name = name;
        this.type = type;
        this.isStatic = isStatic;
    }

    public static Callee ofStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        return new Callee(owner, name, MethodType.methodType(result, parameters), true);
    }

    public static Callee ofInstance(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        return new Callee(owner, name, MethodType.methodType(result, parameters), false);
    }

    public Class<?> owner() {
        return owner;
    }

    public String name() {
        return name;
    }

    /** The method's type, without the receiver. */
    public MethodType type() {
        return type;
    }

    public boolean isStatic() {
        return isStatic;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Callee that && owner == that.owner && name.equals(that.name) && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + type.hashCode();
    }
}
