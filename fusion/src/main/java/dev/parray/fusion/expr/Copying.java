package dev.parray.fusion.expr;

import org.jspecify.annotations.Nullable;

/** The description of a {@linkplain Nodes#derived derived array} that may fill a temporary one, which a plan counts. */
public interface Copying {
    /** What that array holds, or null if there is none. */
    @Nullable
    String temporary();
}
