package dev.parray.gang.work;

/** Puts a cache line between a subclass's fields and whatever lies before the object in memory. */
abstract class Padded {
    // Fills the gap after the object header, where the JVM would otherwise put a field of the subclass.
    int gap;
    long pad0, pad1, pad2, pad3, pad4, pad5, pad6;
}
