package dev.parray.fusion.jit.lift;

import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;

/**
 * A method as a call site or a lambda names it.
 *
 * @param kind one of the {@code REF_} constants of {@link MethodHandleInfo}
 * @param type the method's type, without the receiver
 */
public record Target(int kind, Class<?> owner, String name, MethodType type) {
    boolean isStatic() {
        return kind == MethodHandleInfo.REF_invokeStatic;
    }

    boolean isVirtual() {
        return kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface;
    }

    boolean creates() {
        return kind == MethodHandleInfo.REF_newInvokeSpecial;
    }

    String descriptor() {
        return type.descriptorString();
    }

    /** The name that a user would write. */
    String label() {
        String simpleName = owner.getName().substring(owner.getName().lastIndexOf('.') + 1);
        return name.equals("<init>") ? "new " + simpleName : simpleName + "." + name;
    }
}
