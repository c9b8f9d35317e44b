package dev.parray;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.remote.PortableNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * A serialised object that may refer to arrays and their nodes. Long primitive arrays stay beside the bytes, so opening
 * it does not copy them. It holds only primitive arrays, which any serialiser can carry.
 */
final class Parcel implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int SHORTEST_KEPT_ASIDE = 1024;

    private final byte[] bytes;
    private final Serializable[] longArrays;

    private record LongArray(int index) implements Serializable {}

    /** Throws {@link IllegalArgumentException}, which starts with {@code what}, if it cannot be serialised. */
    Parcel(Object contents, String what) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        List<Serializable> aside = new ArrayList<>();
        try (Packer packer = new Packer(buffer, aside)) {
            packer.writeObject(contents);
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(what + " cannot be serialised: it holds " + e.getMessage(), e);
        } catch (IOException e) {
            throw new IllegalArgumentException(what + " cannot be serialised: " + e, e);
        }
        this.bytes = buffer.toByteArray();
        this.longArrays = aside.toArray(new Serializable[0]);
    }

    /** A new copy of the contents, whose classes come from the thread's context class loader. */
    Object open() {
        try (Unpacker unpacker = new Unpacker(new ByteArrayInputStream(bytes))) {
            return unpacker.readObject();
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw new IllegalArgumentException("cannot deserialise a split reduction: " + e, e);
        }
    }

    private static final class Packer extends ObjectOutputStream {
        private final List<Serializable> aside;
        private final Set<Node> met = Collections.newSetFromMap(new IdentityHashMap<>());

        Packer(OutputStream out, List<Serializable> aside) throws IOException {
            super(out);
            this.aside = aside;
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) throws NotSerializableException {
            Class<?> component = object.getClass().getComponentType();
            if (component != null && component.isPrimitive() && Array.getLength(object) >= SHORTEST_KEPT_ASIDE) {
                aside.add((Serializable) object);
                return new LongArray(aside.size() - 1);
            }
            return switch (object) {
                case Node node -> PortableNode.of(node, met);
                case PArray array -> PortableArray.of(array);
                case Serializable plain -> plain;
                case MemorySegment _ ->
                    throw new NotSerializableException("a memory segment; materialize() copies one to the heap");
                default ->
                    throw new NotSerializableException(
                            object.getClass().isHidden()
                                    ? "a lambda that is not Serializable, "
                                            + object.getClass().getName()
                                            + "; cast it, as in (Supplier<T> & Serializable) () -> ..."
                                    : "a " + object.getClass().getName() + ", which is not Serializable");
            };
        }
    }

    private final class Unpacker extends ObjectInputStream {
        Unpacker(InputStream in) throws IOException {
            super(in);
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object object) {
            return object instanceof LongArray(int index) ? longArrays[index] : object;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        type.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException _) {
                // The primitive types, and this library's own.
                return super.resolveClass(type);
            }
        }
    }
}
