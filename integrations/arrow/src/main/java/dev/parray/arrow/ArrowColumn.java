package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * How to read an Arrow column as an array: the type of its numbers, how many levels of lists lie around them, and what
 * to do with nulls. Immutable.
 *
 * {@snippet :
 * PNested<PDoubleArray> rows = ArrowColumn.DOUBLES.lists().droppingNulls().readFile(path, "readings");
 * }
 *
 * <p>Each way of reading throws {@link IllegalArgumentException}, naming the column, if it has another type, or has a
 * null that the caller did not choose to fill or drop. A column with no rows gives an empty array.
 *
 * @param <A> the type of the array
 */
public final class ArrowColumn<A extends PArray> {
    /** Reads signed integers of up to 32 bits, and unsigned ones of up to 16. */
    public static final ArrowColumn<PIntArray> INTS = new ArrowColumn<>(Element.INT, List.of(), new Nulls.Refuse());

    /** Reads any integers. An unsigned value above {@link Long#MAX_VALUE} throws {@link ArithmeticException}. */
    public static final ArrowColumn<PLongArray> LONGS = new ArrowColumn<>(Element.LONG, List.of(), new Nulls.Refuse());

    /** Reads half and single precision, and integers of up to 16 bits. */
    public static final ArrowColumn<PFloatArray> FLOATS =
            new ArrowColumn<>(Element.FLOAT, List.of(), new Nulls.Refuse());

    /** Reads any floating-point numbers, and integers of up to 32 bits. */
    public static final ArrowColumn<PDoubleArray> DOUBLES =
            new ArrowColumn<>(Element.DOUBLE, List.of(), new Nulls.Refuse());

    private final Element element;
    /** Outermost first. */
    private final List<Step> steps;

    private final Nulls nulls;

    private ArrowColumn(Element element, List<Step> steps, Nulls nulls) {
        this.element = element;
        this.steps = steps;
        this.nulls = nulls;
    }

    /** Reads lists, large lists or fixed-size lists of what this reads. */
    public ArrowColumn<PNested<A>> lists() {
        return new ArrowColumn<>(element, after(new Step.IntoLists()), nulls);
    }

    /** Reads structs whose field of that name holds what this reads. The field of a null struct counts as null. */
    public ArrowColumn<A> inField(String name) {
        return new ArrowColumn<>(element, after(new Step.IntoField(Objects.requireNonNull(name, "name"))), nulls);
    }

    private List<Step> after(Step outer) {
        return Stream.concat(Stream.of(outer), steps.stream()).toList();
    }

    /**
     * Reads a null number as {@code value} and a null list as an empty row, so that columns stay aligned.
     *
     * @throws IllegalArgumentException if the numbers are integers that cannot hold {@code value} exactly
     */
    public ArrowColumn<A> fillingNulls(Number value) {
        var _ = element.replicate(0, Objects.requireNonNull(value, "value"));
        return new ArrowColumn<>(element, steps, new Nulls.Fill(value));
    }

    /** Leaves out null numbers and null lists, at every depth. */
    public ArrowColumn<A> droppingNulls() {
        return new ArrowColumn<>(element, steps, new Nulls.Drop());
    }

    /**
     * Reads a vector in place. Takes time proportional to the number of lists, whose offsets it copies, and scans the
     * validity bits. Values are copied only to fill nulls. Arrow empties a vector when it closes it, so a view of one
     * that is already closed is empty too.
     */
    public ArrowView<A> view(FieldVector vector) {
        requireType(vector.getField());
        Loan loan = new Loan();
        try {
            return new ArrowView<>(
                    vector.getName(), typed(Decoder.decode(vector, steps, element, nulls, loan::borrow)), loan);
        } catch (RuntimeException | Error failure) {
            loan.close();
            throw failure;
        }
    }

    /**
     * Copies a column of all the reader's remaining batches into one array on the heap, in linear time. It holds fewer
     * than 2^31 - 9 numbers. The reader stays open. Open files and streams with {@link ArrowReaders}, which
     * checks their byte order.
     */
    public A read(ArrowReader reader, String name) throws IOException {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        List<String> names =
                batch.getSchema().getFields().stream().map(Field::getName).toList();
        int index = names.indexOf(Objects.requireNonNull(name, "name"));
        if (index < 0 || index != names.lastIndexOf(name)) {
            throw new IllegalArgumentException(
                    "there is " + (index < 0 ? "no" : "more than one") + " column '" + name + "' among " + names);
        }
        requireType(batch.getVector(index).getField());
        int depth = Collections.frequency(steps, new Step.IntoLists());
        Batches batches = new Batches(name, element, depth);
        while (reader.loadNextBatch()) {
            try (Loan loan = new Loan()) {
                batches.add(Decoder.decode(batch.getVector(index), steps, element, nulls, loan::borrow));
            }
        }
        return typed(batches.joined());
    }

    /** As {@link #read}, from a file in Arrow's IPC file format, which may be compressed. */
    public A readFile(Path file, String name) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = ArrowReaders.ofFile(file, allocator)) {
            return read(reader, name);
        }
    }

    /** As {@link #readFile}, from Arrow's IPC stream format. It closes the stream. */
    public A readStream(InputStream stream, String name) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = ArrowReaders.ofStream(stream, allocator)) {
            return read(reader, name);
        }
    }

    private void requireType(Field column) {
        if (!matches(column, steps)) {
            throw new IllegalArgumentException("column '" + column.getName() + "' holds " + describe(column)
                    + ", which cannot be read as " + this);
        }
    }

    private boolean matches(Field field, List<Step> remaining) {
        // In memory, a dictionary-encoded column has the type of its indices.
        if (field.getDictionary() != null) {
            return false;
        }
        if (remaining.isEmpty()) {
            return element.holds(field.getType());
        }
        List<Field> inner = switch (remaining.getFirst()) {
            case Step.IntoLists _ when isList(field.getType()) -> field.getChildren();
            case Step.IntoField(String name)
            when field.getType() instanceof ArrowType.Struct ->
                field.getChildren().stream()
                        .filter(child -> name.equals(child.getName()))
                        .toList();
            default -> List.of();
        };
        return inner.size() == 1 && matches(inner.getFirst(), remaining.subList(1, remaining.size()));
    }

    private static String describe(Field field) {
        if (field.getDictionary() != null) {
            return "dictionary indices";
        }
        if (field.getType() instanceof ArrowType.Struct) {
            return field.getChildren().stream()
                    .map(child -> child.getName() + ": " + describe(child))
                    .collect(Collectors.joining(", ", "structs {", "}"));
        }
        return isList(field.getType())
                ? "lists of " + describe(field.getChildren().getFirst())
                : field.getType().toString();
    }

    private static boolean isList(ArrowType type) {
        return type instanceof ArrowType.List
                || type instanceof ArrowType.LargeList
                || type instanceof ArrowType.FixedSizeList;
    }

    @SuppressWarnings("unchecked") // The element and the depth spell out A.
    private A typed(Cells cells) {
        return (A) cells.nested();
    }

    /** Returns the type in words, such as "lists of doubles". */
    @Override
    public String toString() {
        StringBuilder words = new StringBuilder();
        for (Step step : steps) {
            words.append(
                    step instanceof Step.IntoField(String name)
                            ? "structs with a field '" + name + "' of "
                            : "lists of ");
        }
        return words.append(element).toString();
    }
}
