package dev.parray.gang.work;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds the handle of a class's own field. */
final class Handles {
    private Handles() {}

    static VarHandle of(MethodHandles.Lookup owner, String field, Class<?> type) {
        return ConstantBootstraps.fieldVarHandle(owner, field, VarHandle.class, owner.lookupClass(), type);
    }
}
