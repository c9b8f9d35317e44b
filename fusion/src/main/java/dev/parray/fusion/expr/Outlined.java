package dev.parray.fusion.expr;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The description of a {@linkplain Nodes#derived derived array} whose form is known before its input is, so that a plan
 * can show it.
 *
 * @param describe gives the array from the stored input
 * @param outline gives an array of the same form from a stand-in, whose elements and length it must not need
 */
public record Outlined(
        UnaryOperator<Node> describe,
        UnaryOperator<Node> outline,
        @Nullable String temporary) implements UnaryOperator<Node>, Copying {
    @Override
    public Node apply(Node input) {
        return describe.apply(input);
    }
}
