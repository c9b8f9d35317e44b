package dev.parray.fusion.lift;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.tree.Signature;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Lifts functions into one builder. It refuses every function for now. */
public final class Lifter {
    public Lifter(Builder builder, Arguments arguments, Value values, Intrinsics intrinsics) {}

    public Symbol apply(Symbol function, Signature signature, Value live, Symbol... inputs) throws Refusal {
        throw new Refusal("is not lifted");
    }

    public Value number(Symbol symbol) throws Refusal {
        throw new Refusal("is not lifted");
    }

    public Value reference(Symbol symbol) throws Refusal {
        throw new Refusal("is not lifted");
    }

    public Symbol instance(Class<?> type, Map<String, Symbol> fields) {
        return new Symbol.Instance(type, fields, null);
    }

    public Symbol field(Symbol.Known owner, Class<?> declaring, String name, Value live) throws Refusal {
        throw new Refusal("is not lifted");
    }

    public Object constant(Symbol symbol) throws Refusal {
        throw new Refusal("is not lifted");
    }

    public void guard(Symbol.Known known, Predicate<Object> test) {}

    public Symbol.Known derive(Symbol.Known known, UnaryOperator<Object> function) {
        throw new UnsupportedOperationException();
    }

    public boolean hasLoops() {
        return false;
    }

    public int calls() {
        return 0;
    }
}
