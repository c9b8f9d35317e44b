package dev.parray.fusion.plan;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.expr.Wiring;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that cannot fuse into their consumers. Everything else does.
 *
 * <p>The walk goes from the root down and gives each node a <em>domain</em>: the loop that reads it, together with the
 * mapping from that loop's position to the node's. A node read in one domain is computed once per element, however many
 * consumers it has there.
 */
public final class Barriers {
    /** Why a node is evaluated before the loops that read it. */
    public enum Rule {
        SHARED("is read at different positions or by different loops, and its functions must run once"),
        SCAN_OUT_OF_ORDER("is a scan that is not read from its start in order"),
        APPEND_OUT_OF_ORDER("is an append that is read backwards"),
        RANDOM_ACCESS("is read at arbitrary positions"),
        DEEP("lies under too many slices, reversals and appends"),
        RENUMBERED("has gaps, and its consumer needs its elements side by side"),
        CAPTURED("is captured by a function"),
        DESCRIBES("is needed to describe another array");

        private final String reason;

        Rule(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }

    /** Bounds the recursion through position mappings, in the planner and when an append runs. */
    private static final int MAX_DEPTH = 24;

    private final @Nullable Rule[] rules;
    private final boolean[] optional;
    private boolean any;
    private boolean anyRequired;

    /** Compared by identity. One that stands for several is not {@code single}. */
    private static final class Domain {
        final boolean single;
        final boolean shifted;
        final boolean reversed;
        final int depth;

        Domain(boolean single, boolean shifted, boolean reversed, int depth) {
            this.single = single;
            this.shifted = shifted;
            this.reversed = reversed;
            this.depth = depth;
        }

        static Domain ofNewLoop() {
            return new Domain(true, false, false, 0);
        }

        Domain mapped(boolean reverses, int deeper) {
            return new Domain(single, true, reversed || reverses, depth + deeper);
        }

        @SuppressWarnings("ReferenceEquality")
        Domain and(@Nullable Domain other) {
            return other == null || other == this
                    ? this
                    : new Domain(
                            false, shifted || other.shifted, reversed || other.reversed, Math.max(depth, other.depth));
        }
    }

    /** Plans a bound wiring. {@code replayable} says which arrays are pure and cheap enough to compute twice. */
    public Barriers(Wiring wiring, Node[] nodes, Predicate<Node> replayable) {
        rules = new Rule[nodes.length];
        optional = new boolean[nodes.length];
        @Nullable Domain[] domains = new Domain[nodes.length];
        boolean[] renumbered = new boolean[nodes.length];
        for (int slot = nodes.length - 1; slot >= 0; slot--) {
            Node node = nodes[slot];
            if (node.kind().isLeaf()) {
                continue;
            }
            Domain read = domains[slot];
            Domain domain =
                    read == null || renumbered[slot] ? Domain.ofNewLoop().and(read) : read;
            if (rules[slot] == null) {
                rules[slot] = ruleFor(node, domain, replayable);
            }
            if (rules[slot] != null) {
                boolean jumps = domain.reversed || rules[slot] == Rule.RANDOM_ACCESS;
                optional[slot] = rules[slot] != Rule.DESCRIBES
                        && !node.shape().has(jumps ? Trait.STREAMS | Trait.APPENDS : Trait.STREAMS);
                domain = Domain.ofNewLoop();
            }
            any |= rules[slot] != null || renumbered[slot] || node.kind() == Kind.DERIVED;
            anyRequired |= (rules[slot] != null && !optional[slot]) || renumbered[slot] || node.kind() == Kind.DERIVED;
            for (int side = 0; side < 2; side++) {
                Vertex input = wiring.vertex(slot).input(side);
                if (input == null || input.kind().isLeaf()) {
                    continue;
                }
                Node source = nodes[input.slot()];
                if (renumbers(node.kind(), side, source)) {
                    renumbered[input.slot()] = true;
                } else if (node.kind() == Kind.DERIVED) {
                    rules[input.slot()] = Rule.DESCRIBES;
                } else if (node.kind() == Kind.GATHER && side == 1 && !isRandomAccess(source, replayable)) {
                    rules[input.slot()] = Rule.RANDOM_ACCESS;
                } else {
                    domains[input.slot()] = domainOfInput(node, side, domain).and(domains[input.slot()]);
                }
            }
        }
    }

    private static @Nullable Rule ruleFor(Node node, Domain domain, Predicate<Node> replayable) {
        if (node.kind().isScan() && domain.shifted && !node.shape().has(Trait.SPARSE)) {
            return Rule.SCAN_OUT_OF_ORDER;
        }
        if (node.kind() == Kind.APPEND && domain.reversed) {
            return Rule.APPEND_OUT_OF_ORDER;
        }
        if (domain.depth > MAX_DEPTH && !node.shape().has(Trait.SPARSE)) {
            return Rule.DEEP;
        }
        boolean shared = !domain.single && !node.kind().isTerminal();
        return shared && node.shape().has(Trait.WORKS) && !replayable.test(node) ? Rule.SHARED : null;
    }

    private static boolean isRandomAccess(Node source, Predicate<Node> replayable) {
        return !source.shape().has(Trait.STREAMS | Trait.APPENDS) && replayable.test(source);
    }

    private static Domain domainOfInput(Node node, int side, Domain domain) {
        return switch (node.kind()) {
            case SLICE -> domain.mapped(false, 1);
            case REVERSE -> domain.mapped(true, 1);
            case GATHER -> side == 0 ? domain : domain.mapped(true, 1).and(Domain.ofNewLoop());
            // An append of appends runs as one list of pieces.
            case APPEND ->
                domain.mapped(false, (side == 0 ? node.first() : node.second()).kind() == Kind.APPEND ? 0 : 1);
            // The rows of a flatten are walked from the first, by the loop that reads it.
            case APART, FLATTEN -> domain.single ? Domain.ofNewLoop() : domain;
            default -> domain;
        };
    }

    /** Whether a consumer needs this input packed first, because it has gaps that the consumer cannot skip. */
    public static boolean renumbers(Kind consumer, int side, Node input) {
        return switch (consumer) {
            case ZIP, SLICE, REVERSE, APPEND, DERIVED, WRITE -> input.shape().has(Trait.SPARSE);
            case GATHER -> input.shape().has(side == 0 ? Trait.FLATTENED : Trait.SPARSE);
            case SCAN, PRESCAN, BUFFER, PACK_ROWS -> input.shape().has(Trait.FLATTENED);
            default -> false;
        };
    }

    /** Whether anything must be evaluated before the root's own loop. */
    public boolean exist() {
        return any;
    }

    /** Why the node in a slot is stored, or null if it fuses. */
    public @Nullable Rule rule(int slot) {
        return rules[slot];
    }

    /** Whether the node in a slot is stored only to save work, and would give the same elements if it were fused. */
    public boolean isOptional(int slot) {
        return optional[slot];
    }

    /** Whether the whole tree could run as one loop. */
    public boolean areOptional() {
        return !anyRequired;
    }
}
