package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Objects that lifted code creates, boxes among them. */
final class Instances {
    /** The field of every box. */
    static final String VALUE = "value";

    private Instances() {}

    /** An instance whose fields are zero. A field that a subclass hides goes by its qualified name. */
    static Instance create(Context context, Class<?> type, @Nullable Lanes creators) {
        Map<String, Symbol> fields = new LinkedHashMap<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    String name = fields.containsKey(field.getName()) ? qualifiedName(field) : field.getName();
                    fields.put(name, context.zero(field.getType()));
                }
            }
        }
        return new Instance(type, fields, creators);
    }

    static Instance box(Class<?> primitive, IrValue number) {
        return new Instance(boxed(primitive), Map.of(VALUE, new Computed(number)), null);
    }

    static boolean isBox(Class<?> type) {
        return !type.isPrimitive() && unboxed(type).isPrimitive();
    }

    static Class<?> boxed(Class<?> primitive) {
        return MethodType.methodType(primitive).wrap().returnType();
    }

    /** The primitive type of a box; any other type is itself. */
    static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    static Symbol get(Instance instance, Field field) {
        return instance.field(key(instance, field));
    }

    static void set(Context context, Symbol owner, Field field, Symbol value, Lanes lanes) throws Refusal {
        if (!(owner instanceof Instance instance)) {
            throw writes(field.getName());
        }
        write(context, instance, key(instance, field), value, lanes, context.builder.of(true));
    }

    /** Code runs in order for all lanes, so a write under a mask is seen by just the reads that Java would show it. */
    static void write(Context context, Instance instance, String name, Symbol value, Lanes lanes, IrValue condition)
            throws Refusal {
        Lanes creators = instance.creators;
        if (creators == null || !creators.hasSameStartAs(lanes)) {
            throw new Refusal(
                    "changes an object or array in a loop, or after choosing it", "use local variables instead");
        }
        IrValue written = context.builder.and(lanes.within(Lanes.around(List.of(creators, lanes))), condition);
        instance.fields.put(name, context.merger.select(written, value, instance.field(name)));
    }

    static Refusal writes(String field) {
        return new Refusal("writes the field " + field, "return the value, or move the write to a stage of its own");
    }

    private static String key(Instance instance, Field field) {
        return instance.fields.containsKey(qualifiedName(field)) ? qualifiedName(field) : field.getName();
    }

    private static String qualifiedName(Field field) {
        return field.getDeclaringClass().getName() + "." + field.getName();
    }
}
