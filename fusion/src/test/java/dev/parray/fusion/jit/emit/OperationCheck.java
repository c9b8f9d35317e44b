package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Runs one operation over the samples, with its last operand varying, uniform and constant, against plain Java. */
final class OperationCheck {
    /** Enough for each edge value of the first operand, where the last is fixed. */
    private static final int SHORT = 64;

    private final Checks checks;
    private final Operation operation;
    private final List<Type> types;
    private final int last;
    private final Object[] columns = new Object[4];
    private Type resultType = Type.VOID;

    OperationCheck(Checks checks, Operation operation) {
        this.checks = checks;
        this.operation = operation;
        types = operation.operands();
        last = types.size() - 1;
        for (int position = 0; position <= last; position++) {
            columns[position] = Samples.column(types.get(position), position);
        }
    }

    void run() {
        runWhole(compile(null));
        if (!checks.hot()) {
            foldsConstants();
        }
        if (last != 1 || (checks.hot() && !operation.dependsOnKindOfOperand())) {
            return;
        }
        List<Object> edges = Samples.edges(types.get(last));
        Loop.Compiled uniform = compile(loop -> loop.read(types.get(last), last, loop.code.of(0)));
        for (Object value : edges) {
            runWithLast(uniform, value);
        }
        for (Object value :
                checks.hot() ? List.of(Samples.box(types.get(last), -7), Samples.box(types.get(last), 32)) : edges) {
            runWithLast(compile(loop -> Samples.constant(loop.code, value)), value);
        }
    }

    private void foldsConstants() {
        for (int at = 0; at < Samples.LENGTH; at += 3) {
            Builder code = Builder.scalar();
            Object[] operands = operandsAt(at);
            IrValue[] constants =
                    Arrays.stream(operands).map(x -> Samples.constant(code, x)).toArray(IrValue[]::new);
            IrValue folded = operation.ir().apply(code, constants);
            if (folded.isConstant()) {
                verify(operands, Samples.valueOf(folded));
            }
        }
    }

    private void runWithLast(Loop.Compiled compiled, Object value) {
        boolean whole = operation.dependsOnKindOfOperand();
        for (int at = 0; at < (whole ? Samples.LENGTH : SHORT); at++) {
            Array.set(columns[last], at, value);
        }
        if (whole) {
            runWhole(compiled);
        } else {
            compiled.run(SHORT, columns);
            verify(SHORT);
        }
    }

    private Loop.Compiled compile(Function<Loop, IrValue> lastOperand) {
        return checks.compile(loop -> {
            IrValue fixed = lastOperand == null ? null : lastOperand.apply(loop);
            loop.forEach(index -> {
                IrValue[] operands = new IrValue[types.size()];
                Arrays.setAll(
                        operands, at -> at == last && fixed != null ? fixed : loop.read(types.get(at), at, index));
                IrValue result = operation.ir().apply(loop.code, operands);
                resultType = result.type();
                loop.write(3, index, result);
            });
        });
    }

    private void runWhole(Loop.Compiled compiled) {
        columns[3] = Storage.arrayOf(resultType).newArray(Samples.LENGTH);
        checks.run(operation.name(), compiled, columns);
        verify(Samples.LENGTH);
    }

    private void verify(int length) {
        for (int at = 0; at < length; at++) {
            verify(operandsAt(at), Array.get(columns[3], at));
        }
    }

    private void verify(Object[] operands, Object actual) {
        Object expected = operation.java().apply(operands);
        if (expected != null && !expected.equals(actual)) {
            throw new AssertionError(
                    operation + " of " + Arrays.toString(operands) + " is " + actual + ", not " + expected);
        }
    }

    private Object[] operandsAt(int at) {
        Object[] operands = new Object[types.size()];
        Arrays.setAll(operands, position -> Array.get(columns[position], at));
        return operands;
    }
}
