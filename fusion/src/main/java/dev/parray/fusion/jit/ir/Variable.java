package dev.parray.fusion.jit.ir;

import java.util.ArrayList;
import java.util.List;

/** A mutable local: the only way for a value to leave a block or to go round a loop. */
public final class Variable {
    final List<IrValue> assignments = new ArrayList<>();
    private final Type type;
    private final boolean varying;

    Variable(Type type, boolean varying) {
        this.type = type;
        this.varying = varying;
    }

    public Type type() {
        return type;
    }

    boolean isMask() {
        return varying && type == Type.BOOLEAN;
    }

    public boolean isVarying() {
        return varying;
    }
}
