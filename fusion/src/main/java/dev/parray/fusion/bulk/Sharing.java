package dev.parray.fusion.bulk;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Tells whether arrays may be evaluated one after the other without calling a function twice for an element. */
public final class Sharing {
    private Sharing() {}

    /** False also where it cannot be told, because a function captures a lazy array. */
    public static boolean isIndependent(Node array, Node... others) {
        Set<Node> own = workIn(array);
        for (int i = 0; i < others.length && !own.isEmpty(); i++) {
            Set<Node> other = workIn(others[i]);
            boolean captures =
                    array.shape().has(Trait.CAPTURES_LAZY) || others[i].shape().has(Trait.CAPTURES_LAZY);
            if (captures ? !other.isEmpty() : other.removeAll(own)) {
                return false;
            }
        }
        return true;
    }

    private static Set<Node> workIn(Node root) {
        Set<Node> found = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.shape().has(Trait.WORKS) && found.add(node)) {
                for (int side = 0; side < 2; side++) {
                    Node input = node.input(side);
                    if (input != null) {
                        pending.push(input);
                    }
                }
            }
        }
        return found;
    }
}
