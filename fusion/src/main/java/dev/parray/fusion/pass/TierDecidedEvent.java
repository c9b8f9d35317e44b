package dev.parray.fusion.pass;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("dev.parray.TierDecided")
@Label("Tier Decided")
@Category("PArray")
@Description("A hot loop switched to its lifted kernel, or was refused one")
final class TierDecidedEvent extends Event {
    @Label("Stages")
    String stages = "";

    @Label("Switched")
    boolean switched;

    @Label("Reason")
    String reason = "";

    static void record(String stages, boolean switched, String reason) {
        TierDecidedEvent event = new TierDecidedEvent();
        event.stages = stages;
        event.switched = switched;
        event.reason = reason;
        event.commit();
    }
}
