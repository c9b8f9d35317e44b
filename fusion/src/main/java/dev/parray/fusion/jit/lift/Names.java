package dev.parray.fusion.jit.lift;

import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodType;

/** Resolves the names in a class file as the class's own loader does. It initialises nothing. */
record Names(Class<?> user) {
    Class<?> type(ClassDesc name) throws Refusal {
        return methodType("()" + name.descriptorString()).returnType();
    }

    Target target(int kind, ClassDesc owner, String name, String descriptor) throws Refusal {
        return new Target(kind, type(owner), name, methodType(descriptor));
    }

    MethodType methodType(String descriptor) throws Refusal {
        try {
            return MethodType.fromMethodDescriptorString(descriptor, user.getClassLoader());
        } catch (TypeNotPresentException e) {
            throw new Refusal(
                    "names the class " + e.typeName() + ", which cannot be loaded", "put it on the class path");
        }
    }

    static Refusal changedOnDisk(String member) {
        return new Refusal("uses " + member + ", whose class file has changed on disk", "restart the JVM");
    }
}
