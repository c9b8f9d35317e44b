package dev.parray.examples.input;

import dev.parray.PArray;
import dev.parray.examples.arrays.Graph;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads a directed graph with an edge on each line. The ids of its ends are the first two fields, unless a header names
 * other columns as source and target. Further fields, such as weights, are ignored.
 */
public final class EdgeList {
    /** Spreadsheets write empty rows as separators alone, and may name their separator on the first line. */
    private static final Pattern NO_DATA = Pattern.compile("(?is)[\\h,;\"]*+((#|%|//).*|sep=.?)?");

    /** The comment in the files of Stanford's SNAP collection, by which a truncated copy is known. */
    private static final Pattern SIZE_COMMENT = Pattern.compile("(?i)#\\h*nodes:\\h*\\d+\\h+edges:\\h*(\\d{1,18})");

    private static final Pattern SOURCE = Pattern.compile("(?i)(source|src|from)([ _]?(node|vertex))?([ _]?id)?");
    private static final Pattern TARGET =
            Pattern.compile("(?i)(target|destination|dest|dst|to)([ _]?(node|vertex))?([ _]?id)?");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d[\\d.,eE+\\h]*+");

    /** How data frames write a whole number: 7.0 or 7.00e+00. But 7.000 may be seven thousand. */
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,19}\\.(?!\\d{3}$)\\d{1,30}([eE]\\+?\\d{1,2})?");

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|REF!|VALUE!|DIV/0!|NUM!|NAME\\?|NULL!)");

    private final Lines lines;
    private final LongStream.Builder sources = LongStream.builder();
    private final LongStream.Builder targets = LongStream.builder();
    private int sourceColumn = 0;
    private int targetColumn = 1;
    private boolean isFirstRow = true;
    private int namedFields;
    private int fieldsOfFirstEdge;
    private long edges;
    private long promised;

    /**
     * Reads a file of UTF-8 text.
     *
     * @throws InputException if the file is unreadable, malformed, truncated, without edges or too large
     */
    public static Graph read(Path file) {
        return Lines.read(file, lines -> new EdgeList(lines).readEdges());
    }

    private EdgeList(Lines lines) {
        this.lines = lines;
    }

    private Graph readEdges() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (NO_DATA.matcher(line).matches()) {
                readComment(line);
            } else {
                readRow(line);
            }
        }
        if (edges < promised) {
            throw lines.error("the file ends after " + edges + " edges, but its comment \"Nodes: ... Edges: " + promised
                    + "\" gives more; remove that comment to read a part of the graph");
        }
        if (edges == 0) {
            throw lines.error("the file has no edges");
        }
        return Graph.of(
                PArray.of(sources.build().toArray()), PArray.of(targets.build().toArray()));
    }

    private void readComment(String line) {
        if (Banner.isBanner(line)) {
            throw lines.error("this is a Matrix Market file, not an edge list");
        }
        if (SPREADSHEET_ERROR.matcher(line).lookingAt()) {
            throw lines.error("a spreadsheet's error stands in place of an id: " + Lines.quote(line));
        }
        Matcher size = SIZE_COMMENT.matcher(line);
        if (size.matches()) {
            promised = Long.parseLong(size.group(1));
        }
    }

    private void readRow(String line) {
        if (!(isFirstRow && readHeader(line))) {
            readEdge(line);
        }
        isFirstRow = false;
    }

    /** Returns whether the line is a header. */
    private boolean readHeader(String line) {
        // Between tabs, a name may have spaces in it.
        List<String> names = Fields.of(line.replaceAll("\\t+", ";"));
        if (names.stream().anyMatch(NUMBER.asMatchPredicate())) {
            return false;
        }
        namedFields = names.size() > 1 ? names.size() : 0;
        int source = indexOf(SOURCE, names);
        int target = indexOf(TARGET, names);
        if (source >= 0 && target >= 0) {
            sourceColumn = source;
            targetColumn = target;
        }
        return true;
    }

    private void readEdge(String line) {
        List<String> fields = Fields.of(line);
        if (fields.size() <= Math.max(sourceColumn, targetColumn)) {
            throw lines.error("expected the ids of a source and a target, but found " + Lines.quote(line));
        }
        sources.add(id(fields.get(sourceColumn), "the source's id"));
        targets.add(id(fields.get(targetColumn), "the target's id"));
        if (edges++ == 0) {
            fieldsOfFirstEdge = fields.size();
        }
        // The column without a name could be row numbers in front as well as weights behind.
        if (namedFields > 0 && fields.size() > namedFields) {
            throw lines.error("the header names " + namedFields + " columns, but " + Lines.quote(line) + " has "
                    + fields.size() + "; name them all");
        }
        if (namedFields == 0 && fields.size() != fieldsOfFirstEdge) {
            throw lines.error("the first edge has " + fieldsOfFirstEdge + " fields, but " + Lines.quote(line) + " has "
                    + fields.size());
        }
    }

    private long id(String field, String meaning) {
        if (field.contains(".") && DECIMAL.matcher(field).matches()) {
            BigDecimal number = new BigDecimal(field);
            // With a negative scale, as in 1.23E+11, the last digits have been lost.
            if (number.scale() >= 0 && number.stripTrailingZeros().scale() <= 0) {
                return lines.wholeNumber(number.toBigInteger().toString(), meaning);
            }
        }
        return lines.wholeNumber(field, meaning);
    }

    private static int indexOf(Pattern name, List<String> names) {
        return names.stream().map(name.asMatchPredicate()::test).toList().indexOf(true);
    }
}
