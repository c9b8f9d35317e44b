package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Symbol.Closure;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.Symbol.Known;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Lambdas and method references: does what the classes of {@code LambdaMetafactory} would. */
final class Closures {
    static final ClassDesc METAFACTORY = ClassDesc.of("java.lang.invoke.LambdaMetafactory");
    private static final UnaryOperator<Object> DESCRIBE = Closures::describe;

    private Closures() {}

    /** Runs an {@code invokedynamic}. */
    static Closure create(InvokeDynamicInstruction site, Names names, MethodFrame frame) throws Refusal {
        ClassDesc bootstrap = site.bootstrapMethod().owner();
        if (!bootstrap.equals(METAFACTORY)) {
            throw switch (bootstrap.displayName()) {
                case "StringConcatFactory" -> new Refusal("builds a string", "move that to a stage of its own");
                case "SwitchBootstraps" ->
                    new Refusal("switches over patterns", "use instanceof, or switch on a number");
                default ->
                    new Refusal("calls " + site.name() + " through invokedynamic", "compute with the fields instead");
            };
        }
        DirectMethodHandleDesc body =
                (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
        MethodTypeDesc instantiated = (MethodTypeDesc) site.bootstrapArgs().get(2);
        return new Closure(
                names.type(site.typeSymbol().returnType()),
                names.target(body.refKind(), body.owner(), body.methodName(), body.lookupDescriptor()),
                names.methodType(instantiated.descriptorString()),
                frame.pop(site.typeSymbol().parameterCount()));
    }

    /** Takes apart a lambda that exists already, and whose class is guarded. */
    static Closure open(Context context, Symbol function, Target called) throws Refusal {
        Object sample = Objects.requireNonNull(Heap.sampleOf(function));
        SerializedLambda form = SerializedForm.of(sample);
        if (form == null) {
            throw new Refusal(
                    "calls " + called.label() + " on a lambda that is not Serializable, so that its code"
                            + " cannot be found",
                    "declare that lambda with a type from dev.parray.function");
        }
        Names names = new Names(sample.getClass());
        Target target = names.target(
                form.getImplMethodKind(),
                ClassDesc.ofInternalName(form.getImplClass()),
                form.getImplMethodName(),
                form.getImplMethodSignature());
        List<Symbol> captures = new ArrayList<>();
        for (Field field : sample.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                captures.add(capture(context, (Known) function, field, captures.size()));
            }
        }
        return new Closure(called.owner(), target, names.methodType(form.getInstantiatedMethodType()), captures);
    }

    static Symbol call(Context context, Closure closure, Target called, List<Symbol> inputs, Lanes lanes)
            throws Refusal {
        Target target = closure.target();
        MethodType expected = target.isStatic() || target.creates()
                ? target.type()
                : target.type().insertParameterTypes(0, target.owner());
        List<Symbol> arguments = new ArrayList<>(closure.captures());
        for (int i = 0; i < inputs.size(); i++) {
            Class<?> given = closure.instantiated().parameterType(i);
            Symbol input = adapt(context, inputs.get(i), called.type().parameterType(i), given, lanes);
            arguments.add(adapt(context, input, given, expected.parameterType(arguments.size()), lanes));
        }
        if (target.creates()) {
            arguments.addFirst(context.calls.allocate(target.owner(), lanes));
        }
        Symbol result = context.calls.invoke(target, arguments, lanes);
        Class<?> wanted = called.type().returnType();
        if (target.creates() || wanted == void.class) {
            return target.creates() ? arguments.getFirst() : result;
        }
        return adapt(context, result, target.type().returnType(), wanted, lanes);
    }

    private static Object describe(Object lambda) {
        return Objects.requireNonNull(SerializedForm.of(lambda));
    }

    /** Where a module is closed to reflection, serialisation still shows the captures, if more slowly. */
    private static Symbol capture(Context context, Known lambda, Field field, int index) throws Refusal {
        if (field.trySetAccessible()) {
            return context.heap.fieldOfPresent(lambda, field);
        }
        Class<?> type = field.getType();
        Known form = context.heap.derive(lambda, DESCRIBE);
        Symbol value =
                context.heap.read(form, new Source.Capture(index), type.isPrimitive() ? Object.class : type, false);
        return type.isPrimitive() ? context.heap.content((Known) value, type) : value;
    }

    /** Widens, boxes, unboxes or casts. */
    private static Symbol adapt(Context context, Symbol symbol, Class<?> from, Class<?> to, Lanes lanes)
            throws Refusal {
        if (to.isAssignableFrom(from)) {
            return symbol;
        }
        if (from.isPrimitive()) {
            Class<?> primitive = Instances.unboxed(to).isPrimitive() ? Instances.unboxed(to) : from;
            IrValue number = context.builder.convert(
                    ((Computed) symbol).value(), context.zero(primitive).value().type());
            return to.isPrimitive() ? new Computed(number) : Instances.box(primitive, number);
        }
        if (!to.isPrimitive()) {
            return context.heap.cast(symbol, to, lanes);
        }
        Class<?> box = Instances.isBox(from) ? from : Instances.boxed(to);
        if (!context.heap.hasType(symbol, box)) {
            throw context.bail(lanes);
        }
        Symbol number = context.heap.field(symbol, FieldReader.resolve(box, Instances.VALUE), lanes);
        return adapt(context, number, Instances.unboxed(box), to, lanes);
    }
}
