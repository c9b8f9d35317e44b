package dev.parray.examples.manual;

import dev.parray.examples.manual.Page.Block;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.SimpleJavaFileObject;

/**
 * The Java snippets of a page as one method, with calls to {@link Shown} wherever the page shows a result. Every line
 * keeps its number, so compiler errors and stack traces point into the page. CONTRIBUTING.md has the conventions.
 */
final class Script extends SimpleJavaFileObject {
    /** Starts a snippet that is not run, but compared with the file that it names. */
    static final String EXCERPT = "// From ";

    private static final String IMPORTS = "import dev.parray.*; import dev.parray.function.*; import dev.parray.gang.*;"
            + " import dev.parray.task.*; import dev.parray.examples.manual.Shown; import java.lang.foreign.*;"
            + " import java.util.*; import java.util.function.*; import java.util.stream.*;";
    private static final Pattern DECLARATION = Pattern.compile("\\w[\\w<>\\[\\]., ]* (\\w+) =.*");
    private static final Pattern VALUE = Pattern.compile("(.*;) +// ((?:[-\\d\\[\"]|true|false|Optional).*)");
    private static final Pattern FAILURE = Pattern.compile("(.*;) +// throws (.*)");

    private final Page page;
    private final List<String> lines = new ArrayList<>();
    private final StringBuilder imports = new StringBuilder(IMPORTS);
    private String lastDeclared = "";

    Script(Page page) {
        super(URI.create("page:/" + className(page) + ".java"), Kind.SOURCE);
        this.page = page;
        for (Block block : page.blocks()) {
            if (isRun(block)) {
                add(block);
            }
        }
    }

    static boolean isRun(Block block) {
        return block.language().equals("java") && !block.text().startsWith(EXCERPT);
    }

    static String className(Page page) {
        return page.toString().replaceAll("\\W", "_");
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return imports + " public class " + className(page) + " { public static void run() throws Exception { "
                + String.join("\n", lines) + " } }";
    }

    private void add(Block snippet) {
        while (lines.size() < snippet.start() - 1) {
            lines.add("");
        }
        boolean isProgram = snippet.lines().contains("void main() {");
        lines.add("Shown.forgetOutput();" + (isProgram ? " new Object() {" : ""));
        snippet.lines().forEach(line -> lines.add(checked(line)));
        lines.add((isProgram ? "}.main(); " : "") + checkOfOutput(snippet));
    }

    private String checked(String line) {
        if (line.startsWith("import ")) {
            imports.append(line);
            return "";
        }
        Matcher declaration = DECLARATION.matcher(line);
        if (declaration.matches()) {
            lastDeclared = declaration.group(1);
        }
        Matcher value = VALUE.matcher(line);
        if (value.matches()) {
            return value.group(1) + " Shown.value(" + lastDeclared + ", " + quoted(value.group(2)) + ");";
        }
        Matcher failure = FAILURE.matcher(line);
        return failure.matches()
                ? "Shown.failure(() -> { " + failure.group(1) + " }, " + quoted(failure.group(2)) + ");"
                : line;
    }

    private String checkOfOutput(Block snippet) {
        return page.blocks().stream()
                .filter(block -> block.language().equals("text") && block.start() == snippet.end() + 2)
                .map(block -> "Shown.output(" + quoted(block.text()) + ");")
                .collect(Collectors.joining());
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
