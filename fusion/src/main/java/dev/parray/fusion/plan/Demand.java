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
    private final boolean[] uncertain;

    public Demand(Wiring wiring, Node[] nodes) {
        this.nodes = nodes;
        this.from = new long[nodes.length];
        this.to = new long[nodes.length];
        this.uncertain = new boolean[nodes.length];
        Arrays.fill(from, Long.MAX_VALUE);
        for (int slot = nodes.length - 1; slot >= 0; slot--) {
            Node node = nodes[slot];
            boolean passesOn = node.length() != Node.UNKNOWN && (node.kind() == Kind.MAP || node.kind() == Kind.ZIP);
            for (int side = 0; side < 2; side++) {
                Vertex input = wiring.vertex(slot).input(side);
                if (input == null) {
                    continue;
                }
                uncertain[input.slot()] |= uncertain[slot]
                        || node.kind() == Kind.FIRST
                        || (node.kind() == Kind.GATHER && side == 1)
                        || (!passesOn && node.kind() != Kind.SLICE && node.kind() != Kind.REVERSE && isPartial(slot));
                if (node.kind() == Kind.SLICE) {
                    long length = node.step() - node.offset();
                    add(
                            input.slot(),
                            node.offset() + Math.min(from[slot], length),
                            node.offset() + Math.min(to[slot], length));
                } else if (node.kind() == Kind.REVERSE && node.length() != Node.UNKNOWN) {
                    add(input.slot(), node.length() - to(slot), node.length() - from(slot));
                } else {
                    add(input.slot(), passesOn ? from[slot] : 0, passesOn ? to[slot] : Long.MAX_VALUE);
                }
            }
        }
    }

    private boolean isPartial(int slot) {
        Node node = nodes[slot];
        return !node.kind().isTerminal()
                && (from[slot] > 0 || to[slot] < (node.length() == Node.UNKNOWN ? Long.MAX_VALUE : node.length()));
    }

    /** Whether far less than its range may be read, as by a search that stops early. */
    public boolean isUncertain(int slot) {
        return uncertain[slot];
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
