package dev.parray.arrow;

import static dev.parray.arrow.ArrowColumn.DOUBLES;
import static dev.parray.arrow.ArrowColumn.FLOATS;
import static dev.parray.arrow.ArrowColumn.INTS;
import static dev.parray.arrow.ArrowColumn.LONGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.Simd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrowColumnTest {
    private final BufferAllocator allocator = new RootAllocator();
    private final List<FieldVector> vectors = new ArrayList<>();

    /** Closing the allocator throws if a view or a refusal kept a buffer. */
    @AfterEach
    void nothingLeaks() {
        vectors.forEach(FieldVector::close);
        allocator.close();
    }

    @Test
    void aViewReadsTheVectorInPlaceWithSimd() {
        Float8Vector vector = own(ArrowVectors.of("x", PArray.replicate(100_000, 1.0), allocator));
        try (ArrowView<PDoubleArray> view = DOUBLES.view(vector)) {
            vector.set(7, 3.0);
            PDoubleArray squares = view.array().map(x -> x * x);
            PContext.current().withSimd(Simd.EAGER).run(() -> {
                assertThat(squares.sum()).isEqualTo(100_008);
                assertThat(squares.deferred().sum().explain().toString()).contains("SIMD", "in use");
            });
        }
    }

    @Test
    void narrowAndUnsignedTypesWiden() {
        assertThat(read(INTS, ones(MinorType.TINYINT))).containsExactly(-1, -1);
        assertThat(read(FLOATS, ones(MinorType.SMALLINT))).containsExactly(-1f, -1f);
        assertThat(read(LONGS, ones(MinorType.INT))).containsExactly(-1L, -1L);
        assertThat(read(INTS, ones(MinorType.UINT1))).containsExactly(255, 255);
        assertThat(read(INTS, ones(MinorType.UINT2))).containsExactly(65_535, 65_535);
        assertThat(read(LONGS, ones(MinorType.UINT4))).containsExactly(4_294_967_295L, 4_294_967_295L);
        assertThat(read(DOUBLES, ones(MinorType.UINT4))).containsExactly(4_294_967_295.0, 4_294_967_295.0);
        FieldVector halves = ones(MinorType.FLOAT2);
        halves.getDataBuffer().setShort(0, Float.floatToFloat16(-1.5f));
        assertThat(read(DOUBLES, halves)).containsExactly(-1.5, Double.NaN);
        assertThatThrownBy(() -> read(LONGS, ones(MinorType.UINT8)))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("18446744073709551615");
    }

    @Test
    void otherTypesAreRefusedByName() {
        refused(INTS, ones(MinorType.UINT4), "column 'c' holds Int(32, false), which cannot be read as ints");
        refused(DOUBLES, ones(MinorType.BIGINT), "cannot be read as doubles");
        refused(FLOATS, ones(MinorType.FLOAT8), "cannot be read as floats");
        refused(LONGS, ones(MinorType.DATEMILLI), "Date");
        refused(INTS.lists(), ones(MinorType.INT), "cannot be read as lists of ints");
        refused(INTS, rows(new int[] {1}), "holds lists of Int(32, true)");
        FieldType encoded = new FieldType(true, MinorType.INT.getType(), new DictionaryEncoding(1, false, null));
        refused(INTS, own(new IntVector("c", encoded, allocator)), "dictionary");
    }

    @Test
    void nullsAreRefusedFilledOrDropped() {
        IntVector flat = own(ArrowVectors.of("c", PArray.of(1, 2, 3), allocator));
        flat.setNull(1);
        refused(INTS, flat, "column 'c' has a null at index 1");
        assertThat(read(INTS.fillingNulls(9), flat)).containsExactly(1, 9, 3);
        assertThat(read(DOUBLES.fillingNulls(Double.NaN), flat)).containsExactly(1.0, Double.NaN, 3.0);
        assertThat(read(INTS.droppingNulls(), flat)).containsExactly(1, 3);
        assertThatIllegalArgumentException().isThrownBy(() -> INTS.fillingNulls(0.5));

        ListVector lists = rows(new int[] {1, 2}, new int[] {3, 4}, new int[] {}, new int[] {5});
        lists.getDataVector().setNull(0);
        refused(INTS.lists(), lists, "null at index 0 of its elements at depth 1");
        BitVectorHelper.unsetBit(lists.getValidityBuffer(), 1);
        assertThat(read(INTS.lists().fillingNulls(0), lists)).hasToString("[[0, 2], [], [], [5]]");
        assertThat(read(INTS.droppingNulls().lists(), lists)).hasToString("[[2], [], [5]]");
    }

    @Test
    void theFieldOfANullStructIsNull() {
        StructVector structs = own(StructVector.empty("c", allocator));
        fillStructs(structs);
        refused(INTS.inField("x"), structs, "column 'c' has a null at index 1");
        assertThat(read(INTS.inField("x").fillingNulls(9), structs)).containsExactly(0, 9, 9, 30);
        assertThat(read(LONGS.droppingNulls().inField("x"), structs)).containsExactly(0L, 30L);
        assertThat(read(INTS.lists().inField("xs").fillingNulls(9), structs)).hasToString("[[0], [], [2], [3]]");
        assertThat(read(INTS.lists().inField("xs").droppingNulls(), structs)).hasToString("[[0], [2], [3]]");
    }

    @Test
    void structsMayLieInLists() throws IOException {
        ListVector lists = own(ListVector.empty("c", allocator));
        StructVector structs = lists.<StructVector>addOrGetVector(FieldType.nullable(MinorType.STRUCT.getType()))
                .getVector();
        lists.allocateNew();
        fillStructs(structs);
        for (int row = 0; row < 2; row++) {
            lists.startNewValue(row);
            lists.endValue(row, 2);
        }
        lists.setValueCount(2);
        var column = INTS.inField("x").lists();
        assertThat(read(column.droppingNulls(), lists)).hasToString("[[0], [30]]");
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (var writer = new ArrowStreamWriter(VectorSchemaRoot.of(lists), null, stream)) {
            writer.writeBatch();
        }
        assertThat(Lists.of(column.fillingNulls(9).readStream(new ByteArrayInputStream(stream.toByteArray()), "c")))
                .hasToString("[[0, 9], [9, 30]]");
    }

    @Test
    void aMissingOrClosedFieldIsRefused() {
        StructVector structs = own(StructVector.empty("c", allocator));
        fillStructs(structs);
        refused(INTS, structs, "holds structs {x: Int(32, true), xs: lists of Int(32, true)}");
        refused(INTS.inField("y"), structs, "cannot be read as structs with a field 'y' of ints");
        refused(INTS.inField("item"), rows(new int[] {1}), "holds lists of");
        structs.getChild("x").close();
        refused(INTS.inField("x"), structs, "field 'x' has 0 values for 4 structs");
    }

    /** Four structs {x: 10 i, xs: [i]}. Struct 1 is null although its fields hold values, and x is null in struct 2. */
    private static void fillStructs(StructVector structs) {
        FieldType ints = FieldType.nullable(MinorType.INT.getType());
        IntVector x = structs.addOrGet("x", ints, IntVector.class);
        ListVector xs = structs.addOrGetList("xs");
        IntVector items = xs.<IntVector>addOrGetVector(ints).getVector();
        structs.allocateNew();
        for (int i = 0; i < 4; i++) {
            structs.setIndexDefined(i);
            x.setSafe(i, 10 * i);
            items.setSafe(xs.startNewValue(i), i);
            xs.endValue(i, 1);
        }
        structs.setValueCount(4);
        structs.setNull(1);
        x.setNull(2);
    }

    @Test
    void slotsThatNoRowRefersToAreIgnored() {
        ListVector lists = rows(new int[] {1, 2}, new int[] {3, 4});
        lists.getDataVector().setNull(0);
        lists.getOffsetBuffer().setInt(0, 1);
        assertThat(read(INTS.lists(), lists)).hasToString("[[2], [3, 4]]");
    }

    @Test
    void badOffsetsAndAClosedChildAreRefused() {
        ListVector lists = rows(new int[] {1, 2}, new int[] {3, 4});
        lists.getOffsetBuffer().setInt(8, 1_000_000);
        refused(INTS.lists(), lists, "list 1 runs from 2 to 1000000 of 4 elements");
        lists.getDataVector().close();
        refused(INTS.lists(), lists, "corrupt or partly closed");
    }

    @Test
    void aViewOutlivesItsVectorAndFailsClearlyOnceClosed() {
        FieldVector vector = ArrowVectors.of("c", PArray.range(0, 100_000), allocator);
        ArrowView<PLongArray> view = LONGS.view(vector);
        PLongArray array = view.array();
        vector.close();
        assertThat(array.sum()).isEqualTo(4_999_950_000L);
        view.close();
        view.close();
        assertThat(allocator.getAllocatedMemory()).isZero();
        assertThatIllegalStateException().isThrownBy(array::sum).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(view::array).withMessageContaining("'c'");
    }

    @Test
    void closingAViewStopsAPipelineThatIsReadingIt() throws InterruptedException {
        ArrowView<PLongArray> view;
        try (FieldVector vector = ArrowVectors.of("c", PArray.range(0, 4_000_000), allocator)) {
            view = LONGS.view(vector);
        }
        PLongArray array = view.array();
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
            while (array.sum() > 0) {
                started.countDown();
            }
        });
        started.await();
        view.close();
        assertThatThrownBy(reader::join).hasCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void resultsBecomeVectorsThatArrowReads() {
        AtomicInteger calls = new AtomicInteger();
        PIntArray odd = PArray.indices(6).filter(i -> calls.incrementAndGet() > 0 && i % 2 == 1);
        assertThat(own(ArrowVectors.of("c", odd, allocator))).hasToString("[1, 3, 5]");
        assertThat(calls).hasValue(6);
        assertThat(own(ArrowVectors.of("c", PArray.of(0.5f), allocator)).get(0)).isEqualTo(0.5f);
        assertThat(own(ArrowVectors.of("c", PArray.range(0, 0), allocator)).getValueCount())
                .isZero();
        PNested<PNested<PIntArray>> deep =
                PArray.indices(4).mapToIntRows(n -> PArray.indices(n)).segmentByLengths(PArray.of(3, 0, 1));
        ListVector lists = own(ArrowVectors.of("c", deep, allocator));
        lists.validateFull();
        assertThat(lists.toString().replace(" ", "")).isEqualTo("[[[],[0],[0,1]],[],[[0,1,2]]]");
        assertThat(read(INTS.lists().lists(), lists)).isEqualTo(Lists.of(deep));
        assertThatThrownBy(() -> ArrowVectors.of("c", PArray.indices(3).map(i -> 1 / i), allocator))
                .isInstanceOf(ArithmeticException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArrowVectors.of("c", PArray.range(0, 1L << 31), allocator));
    }

    @Test
    void batchesOfAFileOrStreamAreJoined(@TempDir Path folder) throws IOException {
        List<ListVector> batches = List.of(rows(new int[] {1, 2}, new int[] {}), rows(), rows(new int[] {3}));
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        Path file = folder.resolve("rows.arrow");
        try (VectorSchemaRoot root =
                        VectorSchemaRoot.create(VectorSchemaRoot.of(rows()).getSchema(), allocator);
                var toFile = new ArrowFileWriter(root, null, Channels.newChannel(Files.newOutputStream(file)));
                var toStream = new ArrowStreamWriter(root, null, stream)) {
            for (ListVector batch : batches) {
                try (var contents = new VectorUnloader(VectorSchemaRoot.of(batch)).getRecordBatch()) {
                    new VectorLoader(root).load(contents);
                }
                for (ArrowWriter writer : List.of(toFile, toStream)) {
                    writer.writeBatch();
                }
            }
        }
        assertThat(Lists.of(INTS.lists().readFile(file, "c"))).hasToString("[[1, 2], [], [3]]");
        assertThat(Lists.of(DOUBLES.lists().readStream(new ByteArrayInputStream(stream.toByteArray()), "c")))
                .hasToString("[[1.0, 2.0], [], [3.0]]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INTS.readFile(file, "d"))
                .withMessage("there is no column 'd' among [c]");
    }

    private <V extends FieldVector> V own(V vector) {
        vectors.add(vector);
        return vector;
    }

    private ListVector rows(int[]... rows) {
        return own(ArrowVectors.of("c", PArray.ofRows(rows), allocator));
    }

    /** Two values with every bit set. */
    private FieldVector ones(MinorType type) {
        FieldVector vector = own(Field.nullable("c", type.getType()).createVector(allocator));
        vector.allocateNew();
        vector.setValueCount(2);
        vector.getDataBuffer().setOne(0L, 16L);
        vector.getValidityBuffer().setOne(0L, 1L);
        return vector;
    }

    private static List<Object> read(ArrowColumn<?> column, FieldVector vector) {
        try (ArrowView<?> view = column.view(vector)) {
            return Lists.of(view.array());
        }
    }

    private static void refused(ArrowColumn<?> column, FieldVector vector, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> column.view(vector))
                .withMessageContaining(message);
    }
}
