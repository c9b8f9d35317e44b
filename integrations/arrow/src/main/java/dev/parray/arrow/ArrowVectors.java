package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.PNumberArray;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/**
 * Evaluates arrays into new Arrow vectors, which have no nulls and which the caller must close. Each function of the
 * pipeline runs once per element, and the time is linear. An empty array gives an empty vector. More than 2^31 - 1
 * elements at any depth throw {@link IllegalArgumentException}.
 */
public final class ArrowVectors {
    private ArrowVectors() {}

    /** Returns the ints as a vector of that name. */
    public static IntVector of(String name, PIntArray array, BufferAllocator allocator) {
        return (IntVector) create(name, array, allocator);
    }

    /** Returns the longs as a vector of that name. */
    public static BigIntVector of(String name, PLongArray array, BufferAllocator allocator) {
        return (BigIntVector) create(name, array, allocator);
    }

    /** Returns the floats as a vector of that name. */
    public static Float4Vector of(String name, PFloatArray array, BufferAllocator allocator) {
        return (Float4Vector) create(name, array, allocator);
    }

    /** Returns the doubles as a vector of that name. */
    public static Float8Vector of(String name, PDoubleArray array, BufferAllocator allocator) {
        return (Float8Vector) create(name, array, allocator);
    }

    /**
     * Returns rows of any depth as a list vector of that name.
     *
     * @throws IllegalArgumentException if the innermost elements are objects
     */
    public static ListVector of(String name, PNested<?> rows, BufferAllocator allocator) {
        return (ListVector) create(name, rows, allocator);
    }

    private static FieldVector create(String name, PArray array, BufferAllocator allocator) {
        FieldVector vector = field(name, array).createVector(allocator);
        try {
            fill(vector, array instanceof PNested<?> rows ? rows.materialize() : array);
            return vector;
        } catch (RuntimeException | Error failure) {
            vector.close();
            throw failure;
        }
    }

    private static Field field(String name, PArray array) {
        MinorType type = switch (array) {
            case PIntArray _ -> MinorType.INT;
            case PLongArray _ -> MinorType.BIGINT;
            case PFloatArray _ -> MinorType.FLOAT4;
            case PDoubleArray _ -> MinorType.FLOAT8;
            case PNested<?> _ -> MinorType.LIST;
            default -> throw new IllegalArgumentException("an array of objects has no Arrow type");
        };
        List<Field> children = array instanceof PNested<?> rows ? List.of(field("item", rows.flatten())) : List.of();
        return new Field(name, FieldType.notNullable(type.getType()), children);
    }

    private static void fill(FieldVector vector, PArray array) {
        if (array instanceof PNested<?> rows) {
            // The child comes first, since it refuses a length that the offsets could not hold.
            fill(vector.getChildrenFromFields().getFirst(), rows.flatten());
            load(vector, rows.count(), rows.offsets().mapToInt(offset -> (int) offset), Integer.BYTES);
        } else {
            PNumberArray<?> numbers = (PNumberArray<?>) array;
            // Counting a filtered array would call its functions a second time.
            PNumberArray<?> counted = numbers.hasKnownLength() ? numbers : (PNumberArray<?>) numbers.materialize();
            load(
                    vector,
                    counted.count(),
                    counted,
                    Element.bytes(vector.getField().getType()));
        }
    }

    private static void load(FieldVector vector, long count, PNumberArray<?> contents, int width) {
        if (count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(count + " elements are too many for an Arrow vector");
        }
        long bytes = contents.count() * width;
        BufferAllocator allocator = vector.getAllocator();
        try (ArrowBuf buffer = allocator.buffer(bytes);
                Loan loan = new Loan()) {
            MemorySegment memory = loan.borrow(buffer);
            contents.into(memory.asSlice(0, bytes));
            // Given no validity bits and no nulls, Arrow marks every slot valid.
            vector.loadFieldBuffers(
                    new ArrowFieldNode(count, 0), List.of(allocator.getEmpty(), buffer.writerIndex(bytes)));
        }
    }
}
