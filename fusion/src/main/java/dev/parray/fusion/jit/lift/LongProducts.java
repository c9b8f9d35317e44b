package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.MethodCode;
import java.lang.classfile.Opcode;
import java.lang.invoke.SerializedLambda;

/** Finds the lambdas that cannot multiply longs, so that the JIT may safely vectorise a loop that calls them. */
public final class LongProducts {
    private LongProducts() {}

    /** Whether a function is a lambda whose body has no long product, and calls nothing that might have one. */
    public static boolean areRuledOut(Object function) {
        SerializedLambda form = SerializedForm.of(function);
        if (form == null || !form.getImplMethodName().startsWith("lambda$")) {
            return false;
        }
        Class<?> owner;
        try {
            owner = Class.forName(
                    form.getImplClass().replace('/', '.'),
                    false,
                    function.getClass().getClassLoader());
        } catch (ClassNotFoundException hidden) {
            return false;
        }
        ClassCode code = ClassCode.of(owner);
        MethodCode body = code.method(form.getImplMethodName(), form.getImplMethodSignature());
        return body != null
                && code.isProven()
                && body.graph().blocks().stream()
                        .flatMap(block -> block.statements().stream())
                        .noneMatch(LongProducts::mayMultiply);
    }

    private static boolean mayMultiply(BasicBlock.Statement statement) {
        Opcode opcode = statement.instruction().opcode();
        return opcode == Opcode.LMUL || opcode.kind() == Opcode.Kind.INVOKE || opcode == Opcode.INVOKEDYNAMIC;
    }
}
