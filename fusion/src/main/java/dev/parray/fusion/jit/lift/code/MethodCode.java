package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import org.jspecify.annotations.Nullable;

/** One declared method. There is one object for each, so they compare by identity. */
public final class MethodCode {
    private final Class<?> owner;
    private final MethodModel model;
    /** It is parsed lazily, which only one thread at a time may do. */
    private final ClassModel classFile;

    private @Nullable FlowGraph graph;

    MethodCode(Class<?> owner, MethodModel model, ClassModel classFile) {
        this.classFile = classFile;
        this.owner = owner;
        this.model = model;
    }

    public Class<?> owner() {
        return owner;
    }

    public boolean is(AccessFlag flag) {
        return model.flags().has(flag);
    }

    /** The graph of a method that is neither abstract nor native. */
    public FlowGraph graph() {
        synchronized (classFile) {
            if (graph == null) {
                graph = new FlowGraph(model.findAttribute(Attributes.code()).orElseThrow());
            }
            return graph;
        }
    }
}
