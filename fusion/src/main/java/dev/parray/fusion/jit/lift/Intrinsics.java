package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives its own meaning to some calls. It is asked before any method is inlined. */
public interface Intrinsics {
    Intrinsics NONE = (owner, name, arguments, live) -> null;

    /**
     * The result of a call, or null to leave it to the lifter; for a void method any symbol will do. The body of a loop
     * is lifted more than once, into blocks that are dropped, so a value must not be kept from one call to the next.
     *
     * @param owner the class that the call site names
     * @param arguments the receiver, if there is one, and then the arguments
     */
    @Nullable
    Symbol call(Class<?> owner, String name, List<Symbol> arguments, IrValue live) throws Refusal;

    /** Merges two different values that {@link #call} gave, where paths meet. */
    default Symbol choose(IrValue condition, Symbol.Foreign ifTrue, Symbol.Foreign ifFalse) throws Refusal {
        throw Merger.cannotChoose();
    }
}
