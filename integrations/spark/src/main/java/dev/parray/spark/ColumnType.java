package dev.parray.spark;

import static org.apache.spark.sql.types.DataTypes.ByteType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.ShortType;

import dev.parray.PArray;
import dev.parray.PSequence;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** The four types of number that arrays hold, in Spark's terms. */
enum ColumnType {
    INT(int.class),
    LONG(long.class),
    FLOAT(float.class),
    DOUBLE(double.class);

    final Class<?> primitive;

    ColumnType(Class<?> primitive) {
        this.primitive = primitive;
    }

    /** The types whose every value this can represent, its own first. */
    List<DataType> sources() {
        return switch (this) {
            case INT -> List.of(IntegerType, ShortType, ByteType);
            case LONG -> List.of(LongType, IntegerType, ShortType, ByteType);
            case FLOAT -> List.of(FloatType, ShortType, ByteType);
            case DOUBLE -> List.of(DoubleType, FloatType, IntegerType, ShortType, ByteType);
        };
    }

    void copy(SpecializedGetters source, int from, Object array, int to) {
        switch (this) {
            case INT -> ((int[]) array)[to] = source.getInt(from);
            case LONG -> ((long[]) array)[to] = source.getLong(from);
            case FLOAT -> ((float[]) array)[to] = source.getFloat(from);
            case DOUBLE -> ((double[]) array)[to] = source.getDouble(from);
        }
    }

    PSequence<?> view(Object array, int length) {
        return switch (this) {
            case INT -> PArray.of((int[]) array).slice(0, length);
            case LONG -> PArray.of((long[]) array).slice(0, length);
            case FLOAT -> PArray.of((float[]) array).slice(0, length);
            case DOUBLE -> PArray.of((double[]) array).slice(0, length);
        };
    }
}
