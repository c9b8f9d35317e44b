package dev.parray.fusion.explain;

/** Puts text into Graphviz's language so that it is shown as it is, and never read as syntax. */
public final class DotText {
    private DotText() {}

    public static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;")
                        .replaceAll("\\R", "\\\\n")
                        .replaceAll("\\p{Cntrl}", " ")
                + '"';
    }
}
