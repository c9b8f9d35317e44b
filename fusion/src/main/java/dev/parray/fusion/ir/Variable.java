package dev.parray.fusion.ir;

/** A mutable local: the only way for a value to leave a block or to go round a loop. */
public final class Variable {
    private final Type type;
    private final boolean varying;

    Variable(Type type, boolean varying) {
        this.type = type;
        this.varying = varying;
    }

    public Type type() {
        return type;
    }

    public boolean isVarying() {
        return varying;
    }
}
