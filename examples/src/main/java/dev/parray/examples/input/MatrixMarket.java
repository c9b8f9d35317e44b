package dev.parray.examples.input;

import dev.parray.PArray;
import dev.parray.examples.arrays.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads real matrices in the Matrix Market exchange format. */
public final class MatrixMarket {
    private static final Pattern SPACES = Pattern.compile("\\h+");

    /** Narrower than Java's syntax, which would take "1f". Fortran writes its exponents with a D. */
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eEdD][+-]?\\d++)?");

    /** The most rows, columns or entries: a little less than the longest Java array. */
    private static final int MAX_COUNT = Integer.MAX_VALUE - 16;

    // The least that reading the matrix and one product with it can take.
    private static final int BYTES_PER_ENTRY = 44;
    private static final int BYTES_PER_ROW = 16;
    private static final int BYTES_PER_COLUMN = 8;

    private final Lines lines;
    private final Banner banner;
    private final int height;
    private final int width;
    /** How many entries the file should list. */
    private final long promised;

    // These grow with what the file holds, not with what it claims.
    private final IntStream.Builder rows = IntStream.builder();
    private final IntStream.Builder columns = IntStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();

    private long listed;
    /** The sign of row minus column in the entries so far, if the file holds one triangle. */
    private int triangle;

    /**
     * Reads a file, and fills in the triangle that a symmetric one leaves out.
     *
     * @throws InputException if the file is unreadable, malformed, of an unsupported kind or too large
     */
    public static SparseMatrix read(Path file) {
        return Lines.read(file, lines -> new MatrixMarket(lines).readEntries());
    }

    private MatrixMarket(Lines lines) throws IOException {
        this.lines = lines;
        banner = Banner.read(lines);
        String line = nextData();
        if (line == null) {
            throw lines.error("the file ends before the line that gives the size");
        }
        String[] size = banner.isArray() ? fields(line, "rows", "columns") : fields(line, "rows", "columns", "entries");
        height = within(size[0], "the number of rows", 0, MAX_COUNT);
        width = within(size[1], "the number of columns", 0, MAX_COUNT);
        if (banner.isMirrored() && height != width) {
            throw lines.error("a " + banner.symmetry() + " matrix must be square, not " + height + " x " + width);
        }
        promised = banner.isArray()
                ? banner.arrayEntries(height, width)
                : within(size[2], "the number of entries", 0, MAX_COUNT);
        checkFits();
    }

    private void checkFits() {
        double entries = banner.isMirrored() ? Math.max((double) promised, 2.0 * promised - height) : (double) promised;
        double bytes = entries * BYTES_PER_ENTRY + (double) height * BYTES_PER_ROW + (double) width * BYTES_PER_COLUMN;
        String claim = "a matrix of " + height + " x " + width + " with " + promised + " entries";
        if (bytes > Heap.bytes()) {
            throw lines.error(
                    claim + " needs " + (long) Math.ceil(bytes / Heap.MEGABYTE) + " MB, more than " + Heap.describe());
        }
        if (entries > MAX_COUNT) {
            throw lines.error(claim + " is more than a Java array holds");
        }
    }

    private SparseMatrix readEntries() throws IOException {
        if (banner.isArray()) {
            readArray();
        } else {
            readCoordinates();
        }
        if (nextData() != null) {
            throw lines.error("there are more entries than the " + promised + " that the size line gives");
        }
        return SparseMatrix.of(
                height,
                width,
                PArray.of(rows.build().toArray()),
                PArray.of(columns.build().toArray()),
                PArray.of(values.build().toArray()));
    }

    private void readArray() throws IOException {
        for (int column = 0; listed < promised; column++) {
            for (int row = banner.firstRow(column); row < height; row++) {
                add(row, column, value(nextEntry("value")[0]));
            }
        }
    }

    private void readCoordinates() throws IOException {
        while (listed < promised) {
            String[] entry = banner.isPattern() ? nextEntry("row", "column") : nextEntry("row", "column", "value");
            int row = within(entry[0], "the row", 1, height) - 1;
            int column = within(entry[1], "the column", 1, width) - 1;
            add(row, column, banner.isPattern() ? 1 : value(entry[2]));
        }
    }

    private void add(int row, int column, double value) {
        store(row, column, value);
        int side = Integer.signum(row - column);
        if (banner.isSkew() && side == 0 && value != 0) {
            throw lines.error("the diagonal of a skew-symmetric matrix is zero, not " + value);
        }
        if (banner.isMirrored() && side != 0) {
            if (side == -triangle) {
                throw lines.error("a " + banner.symmetry() + " file lists one triangle, but this entry is in the other;"
                        + " call the file general if it lists both");
            }
            triangle = side;
            store(/* row= */ column, /* column= */ row, banner.isSkew() ? -value : value);
        }
    }

    private void store(int row, int column, double value) {
        rows.add(row);
        columns.add(column);
        values.add(value);
    }

    private String[] nextEntry(String... names) throws IOException {
        String line = nextData();
        if (line == null) {
            throw lines.error("the file ends after " + listed + " of its " + promised + " entries");
        }
        listed++;
        return fields(line, names);
    }

    private @Nullable String nextData() throws IOException {
        String line = lines.next();
        while (line != null && line.startsWith("%")) {
            line = lines.next();
        }
        return line;
    }

    private String[] fields(String line, String... names) {
        String[] fields = SPACES.split(line, 0);
        if (fields.length != names.length) {
            throw lines.error("expected \"" + String.join(" ", names) + "\", but found " + Lines.quote(line));
        }
        return fields;
    }

    private int within(String field, String meaning, int least, int greatest) {
        long number = lines.wholeNumber(field, meaning);
        if (number < least || number > greatest) {
            throw lines.error(meaning + " must be from " + least + " to " + greatest + ", not " + number);
        }
        return (int) number;
    }

    private double value(String field) {
        if (banner.isInteger()) {
            return (double) lines.wholeNumber(field, "a value of an integer matrix");
        }
        double value = DECIMAL.matcher(field).matches()
                ? Double.parseDouble(field.replace('d', 'e').replace('D', 'e'))
                : Double.NaN;
        if (!Double.isFinite(value)) {
            throw lines.error("the value must be a finite number such as -1.5e3, not " + Lines.quote(field));
        }
        return value;
    }
}
