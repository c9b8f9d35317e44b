package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.Author;
import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.MethodCode;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.AccessFlag;
import org.jspecify.annotations.Nullable;

/** Names places in the user's source, as in {@code Prices.java:12}. */
public final class Places {
    private Places() {}

    /** Where a function was written, or null if the user did not write it. A method reference may have no line. */
    public static @Nullable String of(Object function) {
        Class<?> type = function.getClass().isHidden() ? function.getClass().getNestHost() : function.getClass();
        if (Author.of(type) != Author.USER) {
            return null;
        }
        MethodCode body = bodyOf(function);
        return body == null
                ? of(type, 0)
                : of(body.owner(), body.graph().entry().statements().getFirst().line());
    }

    static String of(Class<?> type, int line) {
        return ClassCode.of(type).sourceFile() + (line > 0 ? ":" + line : "");
    }

    private static @Nullable MethodCode bodyOf(Object function) {
        SerializedLambda form = SerializedForm.of(function);
        if (form == null) {
            return null;
        }
        try {
            Class<?> owner = Class.forName(
                    form.getImplClass().replace('/', '.'),
                    false,
                    function.getClass().getClassLoader());
            MethodCode body = Author.of(owner) == Author.USER
                    ? ClassCode.of(owner).method(form.getImplMethodName(), form.getImplMethodSignature())
                    : null;
            return body == null || body.is(AccessFlag.ABSTRACT) || body.is(AccessFlag.NATIVE) ? null : body;
        } catch (ClassNotFoundException | LinkageError unreadable) {
            return null;
        }
    }
}
