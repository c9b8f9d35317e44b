package dev.parray.fusion.pass;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("dev.parray.KernelMade")
@Label("Kernel Made")
@Category("PArray")
@Description("A class was generated for a fused loop")
final class KernelMadeEvent extends Event {
    @Label("Stages")
    String stages = "";

    @Label("Form")
    @Description("scalar calls the real functions, lifted is made from their bytecode, and check compares the two")
    String form = "";

    @Label("Time to Make")
    @Timespan
    long time;

    static void record(String stages, String form, long nanos) {
        KernelMadeEvent event = new KernelMadeEvent();
        event.stages = stages;
        event.form = form;
        event.time = nanos;
        event.commit();
    }
}
