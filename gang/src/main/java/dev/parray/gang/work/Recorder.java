package dev.parray.gang.work;

import jdk.jfr.FlightRecorder;

/** Says whether Flight Recorder events are worth making, without starting Flight Recorder or needing its module. */
public final class Recorder {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Recorder() {}

    /** Whether a recording has ever been made in this JVM. Until then, no event class may be touched. */
    public static boolean isOn() {
        return PRESENT && FlightRecorder.isInitialized();
    }
}
