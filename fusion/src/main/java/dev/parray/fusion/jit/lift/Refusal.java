package dev.parray.fusion.jit.lift;

import org.jspecify.annotations.Nullable;

/** Says where a function cannot be lifted and what to change: {@code "Prices.java:12: writes the field total; ..."}. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private String reason;
    private @Nullable String place;
    private boolean placedInUserCode;

    /** Takes a phrase whose subject is the function, such as "creates an array". The lifter adds the place. */
    public Refusal(String reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    /** Notes a frame that the refusal passes on its way out. The innermost of the user's wins, else the outermost. */
    Refusal through(String frame, boolean isUserCode) {
        if (!placedInUserCode) {
            place = frame;
            placedInUserCode = isUserCode;
        }
        return this;
    }

    /** Blames a JDK method as a whole, since a user cannot change what is inside it. */
    Refusal inside(Target jdkMethod) {
        if (!placedInUserCode) {
            place = null;
            reason = "calls " + jdkMethod.label()
                    + ", which has no vector form; call it before the pipeline, or in a stage of its own";
        }
        return this;
    }

    boolean hasPlace() {
        return place != null;
    }

    @Override
    public String getMessage() {
        return place == null ? reason : place + ": " + reason;
    }
}
