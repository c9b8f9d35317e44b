package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.gang.work.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps work on the caller if it may touch a confined arena, which no other thread may. Lifted functions show all that
 * they read. Any others may reach whatever view this thread has open, and are searched for segments that they capture.
 */
public final class Confinement {
    /** Never started. It stands for any thread but the caller, and inherits nothing that it could pin. */
    private static final Thread STRANGER = new Thread(null, null, "parray-stranger", 0, false);

    /** The confined arenas of which a thread has made a view. JDK types only, so that no loader is pinned. */
    private static final ThreadLocal<Set<MemorySegment.Scope>> VIEWED = new ThreadLocal<>();

    private Confinement() {}

    /** Notes that the calling thread has made an array of a segment. */
    public static void noteView(MemorySegment segment) {
        if (isConfined(segment)) {
            if (VIEWED.get() == null) {
                VIEWED.set(Collections.newSetFromMap(new WeakHashMap<>()));
            }
            VIEWED.get().add(segment.scope());
        }
    }

    /** Runs a job whose chunks call {@code function}: shared, unless that may touch a confined arena. */
    public static void share(Job job, Object function) {
        if (mayHold(function)) {
            job.runAlone();
        } else {
            job.share();
        }
    }

    private static boolean mayHold(Object function) {
        return hasOpenView() || CapturedSegments.includeConfined(List.of(function));
    }

    /** Whether a pass, or the action that takes its blocks, may touch a confined arena. */
    static boolean holds(Frame frame, Node[] nodes, @Nullable BlockAction action, Settings settings) {
        boolean readsRows = false;
        for (Node node : nodes) {
            if ((node.kind() == Kind.STORED || node.kind() == Kind.WRITE) && isConfined(node.payload())) {
                return true;
            }
            readsRows |= node.kind() == Kind.PACK_ROWS;
        }
        if (action != null && action.callsUser() && mayHold(action)) {
            return true;
        }
        if (!frame.pass().callsFunctions() && !readsRows) {
            return false;
        }
        LiftedPass lifted = frame.lifted(settings.fastMath());
        if (lifted == null && hasOpenView()) {
            lifted = frame.tiers(false, settings.fastMath()).lift(frame);
        }
        if (lifted != null && lifted.proves(frame)) {
            return lifted.uses(frame, Confinement::isConfined);
        }
        List<Object> payloads = new ArrayList<>();
        for (Node node : nodes) {
            if (node.hasFunction() || node.kind() == Kind.STORED) {
                payloads.add(node.payload());
            }
        }
        return hasOpenView() || CapturedSegments.includeConfined(payloads);
    }

    static boolean isConfined(Object value) {
        return value instanceof MemorySegment segment && !segment.isAccessibleBy(STRANGER);
    }

    private static boolean hasOpenView() {
        Set<MemorySegment.Scope> viewed = VIEWED.get();
        if (viewed == null) {
            return false;
        }
        for (Iterator<MemorySegment.Scope> scopes = viewed.iterator(); scopes.hasNext(); scopes.remove()) {
            if (scopes.next().isAlive()) {
                return true;
            }
        }
        return false;
    }
}
