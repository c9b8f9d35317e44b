package dev.parray.arrow;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.ReferenceManager;

/**
 * Arrow's memory as segments. A loan holds a reference to each buffer, so Arrow cannot free one that a segment reads;
 * and it closes the segments before it lets go, so the JVM stops any read that comes later.
 */
final class Loan implements AutoCloseable {
    private final Arena arena = Arena.ofShared();

    @SuppressWarnings("restricted") // The reference taken here keeps the address valid while the arena is open.
    MemorySegment borrow(ArrowBuf buffer) {
        ReferenceManager owner = buffer.getReferenceManager();
        owner.retain();
        return MemorySegment.ofAddress(buffer.memoryAddress())
                .reinterpret(buffer.capacity(), arena, _ -> owner.release());
    }

    boolean isOpen() {
        return arena.scope().isAlive();
    }

    @Override
    public synchronized void close() {
        if (isOpen()) {
            arena.close();
        }
    }
}
