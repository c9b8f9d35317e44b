package dev.parray.fusion.jit.lift;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Why code is slower than it could be: {@code "Prices.java:12: writes the field total; return the value"}.
 *
 * @param place a file and line of the user's, if one is known
 * @param remedy what the user can change, or empty if the cause says that
 */
public record Reason(@Nullable String place, String cause, String remedy) implements Serializable {
    public Reason(String cause, String remedy) {
        this(null, cause, remedy);
    }

    /** This reason, at {@code other} unless it has a place. */
    public Reason orAt(@Nullable String other) {
        return place == null ? new Reason(other, cause, remedy) : this;
    }

    @Override
    public String toString() {
        return (place == null ? "" : place + ": ") + cause + (remedy.isEmpty() ? "" : "; " + remedy);
    }
}
