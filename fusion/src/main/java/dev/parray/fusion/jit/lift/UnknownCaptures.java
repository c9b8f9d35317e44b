package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Closure;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a function out of lifted code into another builder, forgetting all that was known of its captured numbers and
 * arrays. It then looks as the real function does to the lifter.
 */
final class UnknownCaptures {
    private final Lifter source;
    private final Builder builder;
    private int nextParameter;

    /** Captured numbers become the parameters of {@code builder} from {@code firstParameter} on. */
    UnknownCaptures(Lifter source, Builder builder, int firstParameter) {
        this.source = source;
        this.builder = builder;
        this.nextParameter = firstParameter;
    }

    Symbol copy(Symbol symbol) throws Refusal {
        return switch (symbol) {
            case Known known -> new Known(known.owner, known.source, known.declaredType, known.sample(), false);
            case Computed(IrValue value)
            when value.type() == Type.OBJECT ->
                new Known(null, new Source.Capture(nextParameter++), source.typeOf(value), null, false);
            case Computed(IrValue value) -> new Computed(builder.parameter(nextParameter++, value.type()));
            case Closure closure -> {
                List<Symbol> captures = new ArrayList<>();
                for (Symbol capture : closure.captures()) {
                    captures.add(copy(capture));
                }
                yield new Closure(closure.type(), closure.target(), closure.instantiated(), captures);
            }
            case Instance instance -> {
                Map<String, Symbol> fields = new LinkedHashMap<>();
                for (String name : instance.fields.keySet()) {
                    fields.put(name, copy(instance.field(name)));
                }
                yield new Instance(instance.type(), fields, null);
            }
            case Symbol.Foreign _ -> throw new Refusal("captures a pipeline", "build it outside the function");
        };
    }
}
