package dev.parray.fusion.remote;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What an object stream writes in place of a {@link Node}, whose shape belongs to one JVM. Reading it builds the node
 * again. The stream must replace the nodes inside it in turn, which keeps those that are shared shared.
 *
 * @param earlier nodes to write before this one, inputs first, so that a long chain needs no deep recursion
 * @param variant a {@link Storage}, the method of a {@link Signature}, or null
 */
public record PortableNode(
        List<Node> earlier,
        Kind kind,
        Type type,
        @Nullable Serializable variant,
        @Nullable Node first,
        @Nullable Node second,
        @Nullable Object payload,
        long offset,
        long step,
        long extent)
        implements Serializable {

    /** Shapes tell signatures apart by identity, so a tree that arrives again finds its plan only with the same ones. */
    private static final Map<Method, Signature> SIGNATURES = new ConcurrentHashMap<>();

    private record Method(Class<?> owner, String name, MethodType type, boolean isInOrder) implements Serializable {
        Signature signature() {
            Signature signature = new Signature(owner, name, type.returnType(), type.parameterArray());
            return isInOrder ? signature.inOrder() : signature;
        }
    }

    /** Describes {@code node}, and adds it to the identity set of the nodes that the stream has {@code met}. */
    public static PortableNode of(Node node, Set<Node> met) {
        met.add(node);
        Object variant = node.shape().variant();
        Callee method = variant instanceof Signature signature ? signature.method() : null;
        return new PortableNode(
                unmetInputs(node, met),
                node.kind(),
                node.type(),
                method == null
                        ? (Storage) variant
                        : new Method(
                                method.owner(),
                                method.name(),
                                method.type(),
                                node.signature().isInOrder()),
                node.input(0),
                node.input(1),
                variant != null || node.kind() == Kind.DERIVED ? node.payload() : null,
                node.offset(),
                node.step(),
                node.extent());
    }

    private static List<Node> unmetInputs(Node root, Set<Node> met) {
        List<Node> inputsFirst = new ArrayList<>();
        Set<Node> listed = Collections.newSetFromMap(new IdentityHashMap<>());
        ArrayDeque<Node> path = new ArrayDeque<>(List.of(root));
        while (!path.isEmpty()) {
            Node next = null;
            for (int side = 0; side < 2 && next == null; side++) {
                Node input = path.element().input(side);
                next = input != null && !met.contains(input) && listed.add(input) ? input : null;
            }
            if (next == null) {
                inputsFirst.add(path.pop());
            } else {
                path.push(next);
            }
        }
        inputsFirst.removeLast();
        return inputsFirst;
    }

    private Object readResolve() {
        Object constant =
                variant instanceof Method method ? SIGNATURES.computeIfAbsent(method, Method::signature) : variant;
        return switch (kind) {
            case RANGE, UNIT_RANGE -> Nodes.range(type, offset, step, extent);
            case REPLICATE -> Nodes.replicate(type, offset, extent);
            case STORED ->
                Nodes.stored(
                        (Storage) Objects.requireNonNull(variant), Objects.requireNonNull(payload), offset, extent);
            case SLICE -> Nodes.slice(Objects.requireNonNull(first), offset, step);
            default -> Nodes.step(kind, type, constant, Objects.requireNonNull(first), second, payload, offset);
        };
    }
}
