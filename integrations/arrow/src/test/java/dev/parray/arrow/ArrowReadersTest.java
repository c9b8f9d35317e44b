package dev.parray.arrow;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arrow Java writes only the machine's byte order, so these tests spell out a file and a stream with no batches. */
class ArrowReadersTest {
    private static final String REFUSAL =
            " holds big-endian data, but only this machine's byte order, little-endian, can be read";

    @TempDir
    Path folder;

    @Test
    void aBigEndianFileIsRefused() throws IOException {
        assertThat(ArrowColumn.INTS.readFile(file(Endianness.Little), "c").count())
                .isZero();
        Path file = file(Endianness.Big);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArrowColumn.INTS.readFile(file, "c"))
                .withMessage(file + REFUSAL);
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = ArrowReaders.ofFile(file, allocator)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(reader::loadNextBatch)
                    .withMessage(file + REFUSAL);
            assertThatIllegalArgumentException().as("a second try").isThrownBy(reader::loadNextBatch);
        }
    }

    @Test
    void aBigEndianStreamIsRefused() throws IOException {
        assertThat(ArrowColumn.INTS.readStream(stream(Endianness.Little), "c").count())
                .isZero();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArrowColumn.INTS.readStream(stream(Endianness.Big), "c"))
                .withMessage("the stream" + REFUSAL);
    }

    private Path file(short endianness) throws IOException {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = schema(builder, endianness);
        Footer.startFooter(builder);
        Footer.addVersion(builder, MetadataVersion.V5);
        Footer.addSchema(builder, schema);
        builder.finish(Footer.endFooter(builder));
        byte[] footer = builder.sizedByteArray();
        ByteBuffer bytes = ByteBuffer.allocate(footer.length + 18).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("ARROW1\0\0".getBytes(US_ASCII))
                .put(footer)
                .putInt(footer.length)
                .put("ARROW1".getBytes(US_ASCII));
        return Files.write(folder.resolve(Endianness.name(endianness)), bytes.array());
    }

    private static InputStream stream(short endianness) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        ByteBuffer message = MessageSerializer.serializeMessage(
                builder, MessageHeader.Schema, schema(builder, endianness), 0, IpcOption.DEFAULT);
        ByteBuffer bytes = ByteBuffer.allocate(message.remaining() + 8).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(MessageSerializer.IPC_CONTINUATION_TOKEN)
                .putInt(message.remaining())
                .put(message);
        return new ByteArrayInputStream(bytes.array());
    }

    private static int schema(FlatBufferBuilder builder, short endianness) {
        int column = Field.nullable("c", MinorType.INT.getType()).getField(builder);
        int fields = Schema.createFieldsVector(builder, new int[] {column});
        Schema.startSchema(builder);
        Schema.addEndianness(builder, endianness);
        Schema.addFields(builder, fields);
        return Schema.endSchema(builder);
    }
}
