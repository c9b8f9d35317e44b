package dev.parray.spark;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.function.PFunction;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * How to read a column of a dataset as one array for each partition: the type of its numbers, and how many levels of
 * arrays lie around them. Immutable.
 *
 * {@snippet :
 * Optional<Double> total = SparkColumn.DOUBLES.arrays()
 *         .reducePartitions(trips, "speeds", rows -> rows.mapToDouble(row -> row.sum()).sum(), Double::sum);
 * }
 *
 * @param <A> the type of the array
 */
public final class SparkColumn<A extends PArray> implements Serializable {
    /** Reads {@code int}, {@code smallint} and {@code tinyint}. */
    public static final SparkColumn<PIntArray> INTS = new SparkColumn<>(ColumnType.INT, 0);

    /** Reads any integers. */
    public static final SparkColumn<PLongArray> LONGS = new SparkColumn<>(ColumnType.LONG, 0);

    /** Reads {@code float}, {@code smallint} and {@code tinyint}. */
    public static final SparkColumn<PFloatArray> FLOATS = new SparkColumn<>(ColumnType.FLOAT, 0);

    /** Reads {@code double}, {@code float}, and integers of up to 32 bits. */
    public static final SparkColumn<PDoubleArray> DOUBLES = new SparkColumn<>(ColumnType.DOUBLE, 0);

    private static final long serialVersionUID = 1;

    private final ColumnType element;
    private final int depth;

    private SparkColumn(ColumnType element, int depth) {
        this.element = element;
        this.depth = depth;
    }

    /** Reads arrays of what this reads. */
    public SparkColumn<PNested<A>> arrays() {
        return new SparkColumn<>(element, depth + 1);
    }

    /**
     * Runs one job that calls {@code function} on each partition's column, and returns the results in partition order.
     * Each task copies its column to the heap, in linear time. An empty partition gives an empty array, and a null fails
     * the job. Spark serialises the function and its results, so neither may hold a {@link PArray}.
     *
     * @throws IllegalArgumentException before any job starts, if the column has another type
     * @throws CancellationException if the calling thread is interrupted; the job is cancelled and the flag stays set
     */
    public <R> List<R> mapPartitions(Dataset<?> data, String column, PFunction<? super A, R> function) {
        Objects.requireNonNull(function, "function");
        Dataset<?> selected = data.select(widened(data, column));
        // Planning is inside the call too, because it may run the jobs of a shuffle.
        return Driver.call(
                data.sparkSession().sparkContext(),
                () -> selected.queryExecution()
                        .toRdd()
                        .toJavaRDD()
                        .mapPartitions(rows -> Collections.singleton(apply(function, column, rows))
                                .iterator())
                        .collect());
    }

    /**
     * As {@link #mapPartitions}, and then combines the results from left to right on the driver, so {@code combiner}
     * need not commute. Empty if there is no partition.
     */
    public <R> Optional<R> reducePartitions(
            Dataset<?> data, String column, PFunction<? super A, R> function, BinaryOperator<R> combiner) {
        Objects.requireNonNull(combiner, "combiner");
        return mapPartitions(data, column, function).stream().reduce(combiner);
    }

    private Column widened(Dataset<?> data, String name) {
        Column column = data.col(name);
        DataType declared = data.select(column).schema().fields()[0].dataType();
        DataType source = declared;
        DataType target = element.sources().getFirst();
        int levels = 0;
        for (; source instanceof ArrayType array; levels++) {
            source = array.elementType();
            target = DataTypes.createArrayType(target);
        }
        if (levels != depth || !element.sources().contains(source)) {
            throw new IllegalArgumentException(
                    "column '" + name + "' holds " + declared.simpleString() + ", which cannot be read as " + this);
        }
        return column.cast(target);
    }

    @SuppressWarnings("unchecked") // The element and the depth spell out A.
    private <R> R apply(PFunction<? super A, R> function, String column, Iterator<InternalRow> rows) {
        return TaskGangs.onOwnCores(() -> function.apply((A) new PartitionReader(column, element, depth).read(rows)));
    }

    /** Returns the type in words, such as "arrays of doubles". */
    @Override
    public String toString() {
        return "arrays of ".repeat(depth) + element.primitive.getName() + "s";
    }
}
