package dev.parray.gang.work;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Throttle;

/** The Flight Recorder event of a job, from its hand-out to its join. */
@Name("dev.parray.JobShared")
@Label("Job Shared")
@Category("PArray")
@Description("A job was offered to the workers of a gang")
@Throttle("200/s")
final class JobSharedEvent extends Event {
    @Label("Gang")
    String gang = "";

    @Label("Units")
    long units;

    @Label("Grain")
    @Description("The fewest units in a chunk")
    long grain;

    @Label("Seats")
    @Description("The most threads that could take part")
    int seats;

    @Label("Depth")
    @Description("How many jobs enclose this one")
    int depth;

    static void record(Job job, Scope here, int seats) {
        JobSharedEvent event = new JobSharedEvent();
        event.begin();
        try {
            job.execute(here, seats);
        } finally {
            event.end();
            if (event.shouldCommit()) {
                event.gang = job.scope.crew.toString();
                event.units = job.units;
                event.grain = job.grain;
                event.seats = seats;
                event.depth = job.depth;
                event.commit();
            }
        }
    }
}
