package dev.parray.properties;

import dev.parray.PArray;
import dev.parray.oracle.Kind;
import dev.parray.oracle.Rows;
import dev.parray.oracle.Sequence;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A DAG of calls to the public API, with the value that the oracle gives it. The calls are kept, not made, because some
 * evaluate at once and must do so again in each configuration.
 */
final class Expression {
    private final Object receiver;
    private final String method;
    private final Object[] arguments;
    private final Object model;

    private Expression(Object receiver, String method, Object[] arguments, Object model) {
        this.receiver = receiver;
        this.method = method;
        this.arguments = arguments;
        this.model = model;
    }

    /** A call to a factory of {@link PArray}. */
    static Expression source(Object model, String factory, Object... arguments) {
        return new Expression(PArray.class, factory, arguments, model);
    }

    static Expression stored(Kind kind, List<?> values) {
        return source(new Sequence(kind, values), "of", kind.toJavaArray(values));
    }

    Expression then(String operation, Object... operands) {
        Object[] models = Arrays.stream(operands)
                .map(operand -> operand instanceof Expression expression ? expression.model : operand)
                .toArray();
        String name = oracleName(operation);
        boolean reduction = model instanceof Sequence
                && Calls.find(Sequence.class, name, models).isEmpty();
        Object oracle = reduction ? sequence().reductions() : model;
        return new Expression(this, operation, operands, Outcome.orFailure(() -> Calls.call(oracle, name, models)));
    }

    private String oracleName(String operation) {
        String name = operation.replaceFirst("To(Int|Long|Float|Double|Obj)", "");
        if (model instanceof Rows && name.equals("map")) {
            return operation.equals("map") ? "mapRows" : "mapToScalars";
        }
        return name;
    }

    Object model() {
        return model;
    }

    Sequence sequence() {
        return (Sequence) model;
    }

    Rows rows() {
        return (Rows) model;
    }

    Kind kind() {
        return model instanceof Rows nested ? nested.kind() : sequence().kind();
    }

    int size() {
        return model instanceof Rows nested ? nested.rows().size() : sequence().size();
    }

    /** Makes the calls. An expression that is used twice gives the same array both times. */
    Object build() {
        return build(new IdentityHashMap<>());
    }

    Object build(IdentityHashMap<Expression, Object> built) {
        if (!built.containsKey(this)) {
            built.put(this, callOn(real(receiver, built), built));
        }
        return built.get(this);
    }

    /** Makes the calls, but with {@code deferred()} before the last. */
    Object defer(IdentityHashMap<Expression, Object> built) {
        return callOn(Calls.call(real(receiver, built), "deferred"), built);
    }

    private Object callOn(Object target, IdentityHashMap<Expression, Object> built) {
        return Calls.call(
                target,
                method,
                Arrays.stream(arguments).map(argument -> real(argument, built)).toArray());
    }

    private static Object real(Object argument, IdentityHashMap<Expression, Object> built) {
        return switch (argument) {
            case Expression expression -> expression.build(built);
            case Lambda lambda -> lambda.real();
            default -> argument;
        };
    }

    /** The calls as a program, a statement for each. */
    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        print(this, new IdentityHashMap<>(), lines);
        return String.join("\n", lines);
    }

    private static String print(Object value, IdentityHashMap<Expression, String> names, List<String> lines) {
        if (!(value instanceof Expression call)) {
            return value instanceof Class<?> type ? type.getSimpleName() : literal(value);
        }
        if (!names.containsKey(call)) {
            String text = print(call.receiver, names, lines) + "." + call.method
                    + Arrays.stream(call.arguments)
                            .map(argument -> print(argument, names, lines))
                            .collect(Collectors.joining(", ", "(", ");"));
            names.put(call, "v" + lines.size());
            lines.add("var " + names.get(call) + " = " + text);
        }
        return names.get(call);
    }

    private static String literal(Object value) {
        if (!value.getClass().isArray()) {
            return Outcome.brief(value);
        }
        return value.getClass().getSimpleName() + "(" + Array.getLength(value) + ")"
                + Outcome.brief(Outcome.plain(value));
    }
}
