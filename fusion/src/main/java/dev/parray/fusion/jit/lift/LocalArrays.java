package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small arrays that lifted code creates: instances with a field for each element. */
final class LocalArrays {
    static final int MAX_LENGTH = 32;

    private LocalArrays() {}

    static Instance create(Context context, Class<?> component, IrValue length, Lanes lanes) throws Refusal {
        if (!length.isConstant() || length.bits() < 0 || length.bits() > MAX_LENGTH) {
            throw new Refusal(
                    "creates an array whose length is not a constant up to " + MAX_LENGTH,
                    "use local variables, or create it before the pipeline");
        }
        return of(component, Collections.nCopies((int) length.bits(), context.zero(component)), lanes);
    }

    static Instance of(Class<?> component, List<? extends Symbol> elements, @Nullable Lanes creators) {
        Map<String, Symbol> fields = new LinkedHashMap<>();
        for (Symbol element : elements) {
            fields.put(Integer.toString(fields.size()), element);
        }
        return new Instance(component.arrayType(), fields, creators);
    }

    static Symbol load(Context context, Instance array, IrValue index, Lanes lanes) throws Refusal {
        Builder builder = context.builder;
        context.arrays.checkIndex(index, builder.of(array.fields.size()), lanes);
        Symbol element = array.field("0");
        for (int i = 1; i < array.fields.size(); i++) {
            context.countInstruction();
            IrValue chosen = builder.equal(index, builder.of(i));
            element = context.merger.select(chosen, array.field(Integer.toString(i)), element);
        }
        return element;
    }

    static void store(Context context, Symbol target, IrValue index, Symbol value, Lanes lanes) throws Refusal {
        if (!(target instanceof Instance array) || !array.type().isArray()) {
            throw new Refusal("writes to an array", "return the value and end the pipeline with into or toArray");
        }
        Builder builder = context.builder;
        context.arrays.checkIndex(index, builder.of(array.fields.size()), lanes);
        for (int i = 0; i < array.fields.size(); i++) {
            Instances.write(context, array, Integer.toString(i), value, lanes, builder.equal(index, builder.of(i)));
        }
    }
}
