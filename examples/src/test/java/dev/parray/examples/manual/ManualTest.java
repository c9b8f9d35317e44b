package dev.parray.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.examples.manual.Page.Block;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code: snippets run and give what is shown, excerpts are current, and links lead somewhere. */
class ManualTest {
    /** Their snippets need other libraries, and are tested in the modules that have those. */
    private static final Set<String> TESTED_ELSEWHERE = Set.of("arrow.md", "spark.md");

    private static final List<Page> WRONG_PAGES = List.of(
            pageOf("wrong-value.md", "long sum = PArray.of(1, 2)\n        .sum();   // 4\n```"),
            pageOf("wrong-rows.md", "var rows = PArray.of(1, 2).chunked(1);   // [[1, 2]]\n```"),
            pageOf("wrong-failure.md", "PArray.of(1).get(0);   // throws IndexOutOfBoundsException\n```"),
            pageOf("wrong-output.md", "System.out.println(1);\n```\n\n```text\n2\n```"));

    @TempDir
    static Path classes;

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    static Stream<Page> pagesWithSnippets() throws IOException {
        return pages().stream()
                .filter(page -> !TESTED_ELSEWHERE.contains(page.toString()))
                .filter(page -> page.blocks().stream().anyMatch(Script::isRun));
    }

    static List<Page> wrongPages() {
        return WRONG_PAGES;
    }

    static Stream<Block> excerpts() throws IOException {
        return pages().stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> block.text().startsWith(Script.EXCERPT));
    }

    @BeforeAll
    static void compileAllPages() throws IOException {
        List<Script> scripts = Stream.concat(pagesWithSnippets(), WRONG_PAGES.stream())
                .map(Script::new)
                .toList();
        StringWriter errors = new StringWriter();
        List<String> options = List.of("-proc:none", "-d", classes.toString());
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(errors, null, null, options, null, scripts)
                .call();
        assertThat(compiled).as("%s", errors).isTrue();
    }

    @ParameterizedTest
    @MethodSource("pagesWithSnippets")
    void snippetsDoWhatThePageShows(Page page) throws IOException, ReflectiveOperationException {
        Shown.run(new Compiled(classes).loadClass(Script.className(page)));
    }

    @ParameterizedTest
    @MethodSource("wrongPages")
    void aPageThatShowsSomethingElseFails(Page page) {
        assertThatThrownBy(() -> snippetsDoWhatThePageShows(page)).hasCauseInstanceOf(AssertionError.class);
    }

    @ParameterizedTest(name = "excerpt {index}")
    @MethodSource("excerpts")
    void excerptsAreInTheirFiles(Block excerpt) throws IOException {
        String heading = excerpt.lines().getFirst();
        String source = Files.readString(Page.ROOT.resolve(heading.substring(Script.EXCERPT.length())));
        assertThat(source).containsIgnoringWhitespaces(excerpt.text().substring(heading.length()));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksResolve(Page page) {
        assertThat(page.relativeLinks())
                .filteredOn(link -> !resolves(page, link))
                .isEmpty();
    }

    private static boolean resolves(Page page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
    }

    private static Page pageOf(String name, String afterFence) {
        return Page.parse(Path.of(name), ("```java\n" + afterFence).lines().toList());
    }

    /** Serves classes itself, since files that are written under a running JVM are not lifted. */
    private static final class Compiled extends ClassLoader {
        private final Path directory;

        Compiled(Path directory) {
            super(Shown.class.getClassLoader());
            this.directory = directory;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = Files.readAllBytes(directory.resolve(name + ".class"));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException absent) {
                throw new ClassNotFoundException(name, absent);
            }
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            try {
                return Files.newInputStream(directory.resolve(name));
            } catch (IOException absent) {
                return null;
            }
        }
    }
}
