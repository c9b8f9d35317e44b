package dev.parray.fusion.plan;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.expr.Wiring;
import java.util.Arrays;

/**
 * The range of each array in a tree that the root needs, so that no more is stored. Slices narrow it, and maps and zips
 * pass it on. In {@code a.scan(…).map(f).slice(5, 7)}, only elements 5 and 6 of the scan are needed.
 */
public final class Demand {
    private final Node[] nodes;
    private final long[] from;
    private final long[] to;

    public Demand(Wiring wiring, Node[] nodes) {
        this.nodes = nodes;
        this.from = new long[nodes.length];
        this.to = new long[nodes.length];
        Arrays.fill(from, Long.MAX_VALUE);
        for (int slot = nodes.length - 1; slot >= 0; slot--) {
            Node node = nodes[slot];
            boolean passesOn = node.length() != Node.UNKNOWN && (node.kind() == Kind.MAP || node.kind() == Kind.ZIP);
            for (int side = 0; side < 2; side++) {
                Vertex input = wiring.vertex(slot).input(side);
                if (input != null && node.kind() == Kind.SLICE) {
                    long length = node.step() - node.offset();
                    add(
                            input.slot(),
                            node.offset() + Math.min(from[slot], length),
                            node.offset() + Math.min(to[slot], length));
                } else if (input != null) {
                    add(input.slot(), passesOn ? from[slot] : 0, passesOn ? to[slot] : Long.MAX_VALUE);
                }
            }
        }
    }

    private void add(int slot, long start, long end) {
        from[slot] = Math.min(from[slot], start);
        to[slot] = Math.max(to[slot], end);
    }

    /** The first index that is needed. */
    public long from(int slot) {
        return Math.min(from[slot], to(slot));
    }

    /** The index after the last that is needed: at most the length, if that is known. */
    public long to(int slot) {
        return nodes[slot].length() == Node.UNKNOWN ? to[slot] : Math.min(to[slot], nodes[slot].length());
    }
}
