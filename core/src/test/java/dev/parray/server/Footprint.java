package dev.parray.server;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.function.Predicate;

/** The memory that is in use after a full collection, in megabytes. */
record Footprint(long heap, long metaspace, long code) {
    static Footprint now() {
        System.gc();
        return new Footprint(
                ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getType() == MemoryType.HEAP)
                                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                                .sum()
                        >> 20,
                used(pool -> pool.getName().equals("Metaspace")),
                used(pool -> pool.getName().startsWith("Code")));
    }

    private static long used(Predicate<MemoryPoolMXBean> wanted) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(wanted)
                        .mapToLong(pool -> pool.getUsage().getUsed())
                        .sum()
                >> 20;
    }

    /** Allows for caches that empty and fill, and for calls that are in progress. */
    void checkNotFarAbove(Footprint settled) {
        if (heap > 2 * settled.heap + 64 || metaspace > 2 * settled.metaspace + 16 || code > 2 * settled.code + 32) {
            throw new AssertionError("Memory grew from " + settled + " to " + this);
        }
    }
}
