package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Trait;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Parcel} holds in place of an array that a function captures.
 *
 * @param inner of a nested array: the flat data if it has {@code bounds}, or else an empty row
 */
record PortableArray(
        Node node, @Nullable PArray inner, @Nullable Bounds bounds) implements Serializable {
    static PortableArray of(PArray array) throws NotSerializableException {
        if (!(array instanceof PNested<?> nested)) {
            return new PortableArray(settled(array.node), null, null);
        }
        Segmentation<?> segmentation = nested.segmentation;
        if (segmentation == null) {
            return new PortableArray(settled(array.node), nested.emptyRow, null);
        }
        if (segmentation.known == null) {
            throw new NotSerializableException("rows whose bounds have yet to be computed; materialize() them first");
        }
        return new PortableArray(Rows.none(array.node.type()), segmentation.data(), segmentation.known);
    }

    /** Stores what a local run would store, or else every part would compute all of it again. */
    private static Node settled(Node array) {
        try {
            return array.shape().has(Trait.WORKS | Trait.STREAMS) ? Terminals.settle(array) : array;
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException _) {
            // As in a local run, the failure counts only where the array is used.
            return array;
        }
    }

    private Object readResolve() {
        if (inner != null) {
            return bounds == null
                    ? new PNested<>(node, Rows.typed(inner), null)
                    : Segmentation.of(Rows.typed(inner), bounds).rows();
        }
        return switch (node.type()) {
            case INT -> new PIntArray(node);
            case LONG -> new PLongArray(node);
            case FLOAT -> new PFloatArray(node);
            case DOUBLE -> new PDoubleArray(node);
            default -> new PObjectArray<>(node);
        };
    }
}
