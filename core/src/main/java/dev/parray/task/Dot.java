package dev.parray.task;

import dev.parray.fusion.explain.DotText;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a flow in Graphviz's language. A name is always shown as the text that it is, never read as syntax. */
final class Dot {
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:node|edge|graph|digraph|subgraph|strict)$)[A-Za-z_][A-Za-z_0-9]*");

    private Dot() {}

    /** The statements must be all those of a flow, in order. */
    static String of(Value<?>[] statements) {
        StringBuilder dot = new StringBuilder("digraph dataflow {\n");
        String[] nodes = new String[statements.length];
        Set<String> names = new HashSet<>();
        for (Value<?> statement : statements) {
            String name = statement.name();
            boolean plain = PLAIN.matcher(name).matches() && names.add(name);
            // A numeral is a node's identifier too, and no plain name is one.
            nodes[statement.position] = plain ? name : Integer.toString(statement.position);
            dot.append("  ").append(nodes[statement.position]);
            if (!plain) {
                dot.append(" [label=").append(DotText.quoted(name)).append("]");
            }
            dot.append(";\n");
        }
        for (Value<?> statement : statements) {
            for (Value<?> parent : statement.parents) {
                dot.append("  " + nodes[parent.position] + " -> " + nodes[statement.position] + ";\n");
            }
        }
        return dot.append("}\n").toString();
    }
}
