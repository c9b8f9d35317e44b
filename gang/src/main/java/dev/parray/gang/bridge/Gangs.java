package dev.parray.gang.bridge;

import dev.parray.gang.Gang;
import dev.parray.gang.work.Crew;
import dev.parray.gang.work.Scope;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Converts between a {@link Gang} and its {@link Crew}, which users must not see, and so no public method gives. */
public final class Gangs {
    private static final VarHandle CREW = findCrew();

    private Gangs() {}

    /** Returns the inside of a gang. */
    public static Crew crewOf(Gang gang) {
        return (Crew) CREW.get(gang);
    }

    /** Returns the gang that jobs made in a scope run on. */
    public static Gang of(Scope scope) {
        return scope.crew().face() instanceof Gang gang ? gang : Gang.shared();
    }

    private static VarHandle findCrew() {
        try {
            return MethodHandles.privateLookupIn(Gang.class, MethodHandles.lookup())
                    .findVarHandle(Gang.class, "crew", Crew.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
