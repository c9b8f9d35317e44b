package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.MethodCode;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the method that a call runs, by the JVM's rules. */
final class Dispatch {
    private Dispatch() {}

    /** The method that {@code type} declares or inherits. It is abstract for the function of a lambda's class. */
    static MethodCode find(Class<?> type, Target target) throws Refusal {
        Set<Class<?>> interfaces = new LinkedHashSet<>();
        for (Class<?> level = type; level != null; level = level.isInterface() ? Object.class : level.getSuperclass()) {
            MethodCode method = declared(level, target);
            if (method != null) {
                return method;
            }
            addInterfaces(level, interfaces);
        }
        return mostSpecific(interfaces, target);
    }

    static boolean canBeOverridden(MethodCode method, Class<?> receiverType) {
        return !method.is(AccessFlag.PRIVATE)
                && !method.is(AccessFlag.FINAL)
                && !Modifier.isFinal(receiverType.getModifiers());
    }

    /** The method that overrides {@code resolved} in {@code type}. */
    static MethodCode select(Class<?> type, MethodCode resolved, Target target) throws Refusal {
        MethodCode found = find(type, target);
        boolean visible = resolved.is(AccessFlag.PUBLIC)
                || resolved.is(AccessFlag.PROTECTED)
                || (found.owner().getModule().equals(resolved.owner().getModule())
                        && found.owner()
                                .getPackageName()
                                .equals(resolved.owner().getPackageName()));
        if (!visible || found.is(AccessFlag.PRIVATE) || found.is(AccessFlag.STATIC)) {
            throw new Refusal(
                    "calls " + target.label() + ", which " + found.owner().getName()
                            + " declares again without overriding it",
                    "rename one of the two");
        }
        return found;
    }

    /** Whether this is the class of a lambda or a method reference. */
    static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.isSynthetic() && type.getName().contains("$$Lambda");
    }

    private static MethodCode mostSpecific(Set<Class<?>> interfaces, Target target) throws Refusal {
        List<MethodCode> candidates = new ArrayList<>();
        for (Class<?> type : interfaces) {
            MethodCode method = declared(type, target);
            if (method != null && !method.is(AccessFlag.STATIC) && !method.is(AccessFlag.PRIVATE)) {
                candidates.add(method);
            }
        }
        MethodCode best = null;
        for (MethodCode method : candidates) {
            boolean overridden = candidates.stream()
                    .anyMatch(other -> other != method && method.owner().isAssignableFrom(other.owner()));
            if (!overridden && (best == null || best.is(AccessFlag.ABSTRACT))) {
                best = method;
            }
        }
        if (best == null) {
            throw Names.changedOnDisk(target.label());
        }
        return best;
    }

    private static @Nullable MethodCode declared(Class<?> type, Target target) throws Refusal {
        if (isLambda(type) || type.isArray()) {
            return null;
        }
        ClassCode code = ClassCode.of(type);
        if (!code.isReadable()) {
            throw new Refusal(
                    "calls code in " + type.getName() + ", whose class loader serves no class file for it",
                    "load the class from a directory or a jar");
        }
        return code.method(target.name(), target.descriptor());
    }

    private static void addInterfaces(Class<?> type, Set<Class<?>> interfaces) {
        for (Class<?> parent : type.getInterfaces()) {
            if (interfaces.add(parent)) {
                addInterfaces(parent, interfaces);
            }
        }
    }
}
