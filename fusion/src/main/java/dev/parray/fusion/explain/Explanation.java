package dev.parray.fusion.explain;

import dev.parray.fusion.plan.Stage;
import java.util.List;
import java.util.stream.Stream;

/** The loops and algorithms of an evaluation, in order. */
public final class Explanation {
    private final List<Section> sections;
    private final int passes;
    private final int algorithms;
    private final int intermediates;

    /**
     * A loop, or an algorithm, which has no stages.
     *
     * @param call the operation that it is part of, or empty
     * @param lines how each step runs, and what it stores
     * @param inputs the earlier sections whose results it reads
     */
    record Section(String call, String title, List<Stage> stages, List<String> lines, List<Integer> inputs) {
        Section with(String line) {
            return new Section(
                    call,
                    title,
                    stages,
                    Stream.concat(lines.stream(), Stream.of(line)).toList(),
                    inputs);
        }

        String label() {
            return (call.isEmpty() ? "" : call + "\n") + title + "\n" + String.join("\n", lines);
        }
    }

    /** The counts may include sections that were left out. */
    Explanation(List<Section> sections, int passes, int algorithms, int intermediates) {
        this.sections = List.copyOf(sections);
        this.passes = passes;
        this.algorithms = algorithms;
        this.intermediates = intermediates;
    }

    public int passes() {
        return passes;
    }

    public int intermediates() {
        return intermediates;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        text.append(passes).append(passes == 1 ? " pass, " : " passes, ");
        if (algorithms > 0) {
            text.append(algorithms).append(algorithms == 1 ? " algorithm, " : " algorithms, ");
        }
        text.append(intermediates).append(intermediates == 1 ? " intermediate array" : " intermediate arrays");
        String call = "";
        for (Section section : sections) {
            if (!section.call.equals(call)) {
                call = section.call;
                text.append("\n\n").append(call);
            }
            text.append('\n').append(section.title);
            if (!section.stages.isEmpty()) {
                text.append(": ").append(Stage.describe(section.stages));
            }
            for (String line : section.lines) {
                text.append("\n  ").append(line);
            }
        }
        int leftOut = passes + algorithms - sections.size();
        return leftOut == 0 ? text.toString() : text + "\n\nand " + leftOut + " more";
    }

    /** A box for each section, with its stages inside. */
    public String toDot() {
        StringBuilder dot = new StringBuilder("digraph plan {\n  compound=true;\n  node [shape=box];\n");
        for (int i = 0; i < sections.size(); i++) {
            Section section = sections.get(i);
            if (section.stages.isEmpty()) {
                dot.append("  a" + i + " [label=" + DotText.quoted(section.label()) + "];\n");
                continue;
            }
            dot.append("  subgraph cluster_" + i + " {\n    label=" + DotText.quoted(section.label()) + ";\n");
            for (Stage stage : section.stages) {
                dot.append("    " + id(i, stage) + " [label=" + DotText.quoted(stage.name()) + "];\n");
                for (Stage read : stage.reads()) {
                    if (read != null) {
                        String style = read.role() == Stage.Role.MASK ? " [style=dashed]" : "";
                        dot.append("    " + id(i, read) + " -> " + id(i, stage) + style + ";\n");
                    }
                }
            }
            dot.append("  }\n");
            for (int input : section.inputs) {
                dot.append("  " + id(input, sections.get(input).stages.getLast()) + " -> "
                                + id(i, section.stages.getFirst()))
                        .append(" [ltail=cluster_" + input + ", lhead=cluster_" + i + ", style=bold];\n");
            }
        }
        return dot.append("}\n").toString();
    }

    private static String id(int loop, Stage stage) {
        return "p" + loop + "s" + stage.index();
    }
}
