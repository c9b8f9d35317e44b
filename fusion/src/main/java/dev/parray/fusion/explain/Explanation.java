package dev.parray.fusion.explain;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.plan.Stage;
import java.util.List;
import java.util.stream.Stream;

/** The loops that an evaluation would run, in order. */
public final class Explanation {
    private final List<Loop> loops;
    private final int intermediates;

    /**
     * @param lines how each step runs
     * @param inputs the earlier loops whose results it reads
     * @param fate why its result is stored, or empty
     */
    record Loop(List<Stage> stages, long extent, List<String> lines, List<Integer> inputs, String fate) {
        Loop storing(String reason) {
            return new Loop(stages, extent, lines, inputs, reason);
        }

        String title(int index) {
            return "pass " + (index + 1) + (extent == Node.UNKNOWN ? "" : " over " + extent + " positions");
        }

        List<String> notes() {
            return fate.isEmpty()
                    ? lines
                    : Stream.concat(lines.stream(), Stream.of(fate)).toList();
        }
    }

    Explanation(List<Loop> loops, int intermediates) {
        this.loops = List.copyOf(loops);
        this.intermediates = intermediates;
    }

    public int passes() {
        return loops.size();
    }

    public int intermediates() {
        return intermediates;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        text.append(passes()).append(passes() == 1 ? " pass, " : " passes, ");
        text.append(intermediates).append(intermediates == 1 ? " intermediate array" : " intermediate arrays");
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            text.append('\n').append(loop.title(i)).append(": ").append(Stage.describe(loop.stages));
            for (String note : loop.notes()) {
                text.append("\n  ").append(note);
            }
        }
        return text.toString();
    }

    /** A box for each loop, with its stages inside. */
    public String toDot() {
        StringBuilder dot = new StringBuilder("digraph plan {\n  compound=true;\n  node [shape=box];\n");
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            String label = loop.title(i) + "\n" + String.join("\n", loop.notes());
            dot.append("  subgraph cluster_" + i + " {\n    label=" + DotText.quoted(label) + ";\n");
            for (Stage stage : loop.stages) {
                dot.append("    " + id(i, stage) + " [label=" + DotText.quoted(stage.name()) + "];\n");
                for (Stage read : stage.reads()) {
                    if (read != null) {
                        String style = read.role() == Stage.Role.MASK ? " [style=dashed]" : "";
                        dot.append("    " + id(i, read) + " -> " + id(i, stage) + style + ";\n");
                    }
                }
            }
            dot.append("  }\n");
            for (int input : loop.inputs) {
                dot.append("  " + id(input, loops.get(input).stages.getLast()) + " -> " + id(i, loop.stages.getFirst()))
                        .append(" [ltail=cluster_" + input + ", lhead=cluster_" + i + ", style=bold];\n");
            }
        }
        return dot.append("}\n").toString();
    }

    private static String id(int loop, Stage stage) {
        return "p" + loop + "s" + stage.index();
    }
}
