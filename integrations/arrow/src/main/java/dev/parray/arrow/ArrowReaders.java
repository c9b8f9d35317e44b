package dev.parray.arrow;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.SeekableReadChannel;
import org.apache.arrow.vector.ipc.message.MessageChannelReader;
import org.apache.arrow.vector.ipc.message.MessageResult;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Arrow's readers, with a check that they lack: the data must have this machine's byte order. Arrow Java ignores the
 * order that a schema declares, and would give other numbers than were written. These readers throw {@link
 * IllegalArgumentException} when they first read such a schema.
 */
public final class ArrowReaders {
    /** A file ends with its footer, the footer's length and the word ARROW1. */
    private static final int BYTES_AFTER_FOOTER = Integer.BYTES + "ARROW1".length();

    private ArrowReaders() {}

    /** Opens a file in Arrow's IPC file format. The caller closes the reader. */
    public static ArrowFileReader ofFile(Path file, BufferAllocator allocator) throws IOException {
        SeekableReadChannel channel = new SeekableReadChannel(FileChannel.open(file));
        return new ArrowFileReader(channel, allocator) {
            @Override
            protected Schema readSchema() throws IOException {
                // First, because it checks that the file has a footer.
                Schema schema = super.readSchema();
                long end = channel.size() - BYTES_AFTER_FOOTER;
                int length = read(channel, end, Integer.BYTES).getInt();
                Footer footer = Footer.getRootAsFooter(read(channel, end - length, length));
                requireNativeOrder(footer.schema().endianness(), file.toString());
                return schema;
            }
        };
    }

    /** Reads Arrow's IPC stream format. The caller closes the reader, which closes the stream. */
    public static ArrowStreamReader ofStream(InputStream stream, BufferAllocator allocator) {
        MessageChannelReader messages =
                new MessageChannelReader(new ReadChannel(Channels.newChannel(stream)), allocator) {
                    @Override
                    public @Nullable MessageResult readNext() throws IOException {
                        MessageResult next = super.readNext();
                        if (next != null && next.getMessage().headerType() == MessageHeader.Schema) {
                            var schema = new org.apache.arrow.flatbuf.Schema();
                            next.getMessage().header(schema);
                            requireNativeOrder(schema.endianness(), "the stream");
                        }
                        return next;
                    }
                };
        return new ArrowStreamReader(messages, allocator);
    }

    /** Metadata is little-endian, whatever the order of the values. */
    private static ByteBuffer read(SeekableReadChannel channel, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        channel.setPosition(position);
        channel.readFully(bytes);
        return bytes.flip();
    }

    private static void requireNativeOrder(short endianness, String source) {
        ByteOrder order = endianness == Endianness.Big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        if (!order.equals(ByteOrder.nativeOrder())) {
            throw new IllegalArgumentException(
                    source + " holds " + inWords(order) + " data, but only this machine's byte order, "
                            + inWords(ByteOrder.nativeOrder()) + ", can be read");
        }
    }

    private static String inWords(ByteOrder order) {
        return order.equals(ByteOrder.BIG_ENDIAN) ? "big-endian" : "little-endian";
    }
}
