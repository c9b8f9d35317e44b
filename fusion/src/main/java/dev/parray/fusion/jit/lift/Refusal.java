package dev.parray.fusion.jit.lift;

import org.jspecify.annotations.Nullable;

/** Says that a function cannot be lifted. On its way out it finds the user's line, and is put in the user's terms. */
public final class Refusal extends Exception {
    /** The remedy where a function's pipelines cannot become inner loops. */
    public static final String PER_ROW = "each row runs as a pipeline of its own, which costs little on long rows;"
            + " for short ones, do this once for the whole array, or write a plain loop";

    /** The remedy where a stage takes or gives objects. */
    public static final String USE_NUMBERS = "vectors hold only numbers, so keep those in arrays, or map to them early";

    private static final long serialVersionUID = 1;

    private Reason reason;

    /** Whether the cause was written for users, and is not about the inside of this library. */
    private boolean worded;

    private boolean namesNothing;

    /** The cause is a phrase whose subject is the function, such as "creates an array". The lifter adds the place. */
    public Refusal(String cause, String remedy) {
        super(null, null, false, false);
        this.reason = new Reason(cause, remedy);
    }

    /** For a pipeline inside a function. */
    public Refusal(String cause) {
        this(cause, PER_ROW);
    }

    /** For an operation that is known here only by an internal name. It gets that of the call which led to it. */
    public static Refusal noInnerLoop() {
        Refusal refusal = new Refusal("uses an operation that has no inner loop");
        refusal.namesNothing = true;
        return refusal;
    }

    public Reason reason() {
        return reason;
    }

    /** Notes a place in the user's code. The innermost wins. */
    Refusal at(@Nullable String place) {
        reason = reason.orAt(place);
        return this;
    }

    /** Keeps a cause that {@link Intrinsics} gave. */
    Refusal fromIntrinsic() {
        worded = !namesNothing;
        return this;
    }

    /** Blames a JDK method as a whole, since a user cannot change what is inside it. */
    Refusal insideJdk(Target method) {
        if (reason.place() == null) {
            reason = new Reason(
                    "calls " + method.label() + ", which has no vector form",
                    "call it before the pipeline, or in a stage of its own");
        }
        return this;
    }

    /** Likewise for a public operation of this library. The outermost wins, which is the one that the user wrote. */
    Refusal insideOperation(Target operation) {
        if (reason.place() == null && !worded) {
            reason = new Reason("calls " + operation.name() + ", which has no inner loop", PER_ROW);
        }
        return this;
    }

    @Override
    public String getMessage() {
        return reason.toString();
    }
}
