package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables that take a symbol round a loop or out of it: one for each number in it. */
sealed interface Carrier {
    /** Uniform variables for symbols of this one's form. */
    static Carrier like(Symbol symbol) throws Refusal {
        if (symbol instanceof Computed(IrValue value) && value.type() != Type.OBJECT) {
            return new OfNumber(value.type());
        }
        if (symbol instanceof Instance instance) {
            Map<String, Carrier> fields = new LinkedHashMap<>();
            for (String name : instance.fields.keySet()) {
                fields.put(name, like(instance.field(name)));
            }
            return new OfInstance(instance.type(), fields);
        }
        if (symbol instanceof Known || (symbol instanceof Computed(IrValue value) && value.isConstant())) {
            return new Unchanging(symbol);
        }
        throw changesObject();
    }

    /** Makes the variables varying where the symbol is, or everywhere. Returns whether any was not yet. */
    boolean widen(Symbol symbol, boolean everywhere) throws Refusal;

    /** Creates the variables, as zeros. */
    void declare(Builder builder);

    /** Writes the lanes of {@code mask}, and uniform variables as a whole. */
    void store(Builder builder, Symbol symbol, IrValue mask);

    Symbol load(Builder builder);

    private static Refusal changesObject() {
        return new Refusal("changes in a loop which object a variable refers to", "keep an index or numbers instead");
    }

    final class OfNumber implements Carrier {
        private final Type type;
        private boolean varying;
        private @Nullable Variable variable;

        OfNumber(Type type) {
            this.type = type;
        }

        @Override
        public boolean widen(Symbol symbol, boolean everywhere) throws Refusal {
            if (!(symbol instanceof Computed(IrValue value)) || value.type() != type) {
                throw changesObject();
            }
            boolean widens = !varying && (everywhere || value.isVarying());
            varying |= widens;
            return widens;
        }

        @Override
        public void declare(Builder builder) {
            variable = builder.variable(builder.constant(type, 0), varying);
        }

        @Override
        public void store(Builder builder, Symbol symbol, IrValue mask) {
            Variable target = Objects.requireNonNull(variable);
            IrValue value = ((Computed) symbol).value();
            builder.set(
                    target, varying && !mask.isConstant(1) ? builder.select(mask, value, builder.get(target)) : value);
        }

        @Override
        public Symbol load(Builder builder) {
            return new Computed(builder.get(Objects.requireNonNull(variable)));
        }
    }

    record OfInstance(Class<?> type, Map<String, Carrier> fields) implements Carrier {
        @Override
        public boolean widen(Symbol symbol, boolean everywhere) throws Refusal {
            if (!(symbol instanceof Instance instance)
                    || instance.type() != type
                    || instance.fields.size() != fields.size()) {
                throw changesObject();
            }
            // What is loaded is a copy, which would miss a later write.
            instance.creators = null;
            boolean widened = false;
            for (Map.Entry<String, Carrier> field : fields.entrySet()) {
                widened |= field.getValue().widen(instance.field(field.getKey()), everywhere);
            }
            return widened;
        }

        @Override
        public void declare(Builder builder) {
            fields.values().forEach(field -> field.declare(builder));
        }

        @Override
        public void store(Builder builder, Symbol symbol, IrValue mask) {
            fields.forEach((name, field) -> field.store(builder, ((Instance) symbol).field(name), mask));
        }

        @Override
        public Symbol load(Builder builder) {
            Map<String, Symbol> loaded = new LinkedHashMap<>();
            fields.forEach((name, field) -> loaded.put(name, field.load(builder)));
            return new Instance(type, loaded, null);
        }
    }

    record Unchanging(Symbol symbol) implements Carrier {
        @Override
        public boolean widen(Symbol other, boolean everywhere) throws Refusal {
            if (!symbol.equals(other)) {
                throw changesObject();
            }
            return false;
        }

        @Override
        public void declare(Builder builder) {}

        @Override
        public void store(Builder builder, Symbol same, IrValue mask) {}

        @Override
        public Symbol load(Builder builder) {
            return symbol;
        }
    }
}
