package dev.parray.examples.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual: its fenced blocks, and the prose between them. */
record Page(Path file, List<Block> blocks, String prose) {
    static final Path ROOT = Path.of("..");

    private static final String FENCE = "```";
    private static final Pattern LINK = Pattern.compile("(?m)(?<=]\\()[^)\\s]+|(?<=^\\[\\w{1,40}]: )\\S+");

    /** A fenced block. {@code start} is the line number of its opening fence. */
    record Block(String language, int start, List<String> lines) {
        int end() {
            return start + lines.size() + 1;
        }

        String text() {
            return String.join("\n", lines);
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(Path file) {
        try {
            return parse(file, Files.readAllLines(file));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Page parse(Path file, List<String> lines) {
        List<Block> blocks = new ArrayList<>();
        StringBuilder prose = new StringBuilder();
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            if (line.startsWith(FENCE)) {
                List<String> code = lines.stream()
                        .skip(at + 1L)
                        .takeWhile(next -> !next.equals(FENCE))
                        .toList();
                blocks.add(new Block(line.substring(FENCE.length()), at + 1, code));
                at += code.size() + 1;
            } else {
                prose.append(line).append('\n');
            }
        }
        return new Page(file, blocks, prose.toString());
    }

    /** The targets of the links and pictures that stay within the repository. */
    List<String> relativeLinks() {
        return LINK.matcher(prose.replaceAll("`[^`\n]*`", ""))
                .results()
                .map(link -> link.group())
                .filter(target -> !target.contains("://"))
                .toList();
    }

    /** The headings, as GitHub spells them in links. */
    List<String> anchors() {
        return prose.lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
                .map(anchor -> anchor.toLowerCase(Locale.ROOT))
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
