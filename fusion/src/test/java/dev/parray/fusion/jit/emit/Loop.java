package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Cpu;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.simd.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Builds a kernel of one counted loop. Its frame is an {@code Object[]}, and it returns the index that it reached. */
final class Loop {
    final Builder code;
    private final List<IrValue> arguments = new ArrayList<>();
    private final Variable counter;

    private Loop(int lanes, boolean fastMath) {
        code = new Builder(lanes > 1 ? Machine.cpu() : Cpu.SCALAR, lanes, fastMath);
        for (int slot = 0; slot < 4; slot++) {
            arguments.add(code.load(Storage.OBJECTS, code.parameter(0, Type.OBJECT), code.of(slot)));
        }
        counter = code.variable(code.parameter(2, Type.INT), false);
    }

    /** A kernel with what a test needs to know of it. */
    record Compiled(Kernel kernel, int lanes, int size) {
        int run(int length, Object... arguments) {
            return kernel.run(frame(arguments), 0, 0, length);
        }
    }

    static Object[] frame(Object... arguments) {
        return java.util.Arrays.copyOf(arguments, 4);
    }

    /** Compiles {@code program} with one lane, or with as many as its values allow. */
    static Compiled compile(boolean simd, boolean fastMath, Consumer<Loop> program) {
        Loop loop = new Loop(simd ? Machine.vectorBits() / Integer.SIZE : 1, fastMath);
        program.accept(loop);
        if (simd) {
            loop = new Loop(Machine.cpu().lanesFor(loop.code), fastMath);
            program.accept(loop);
        }
        boolean gathers = loop.code.liveValues().stream()
                .anyMatch(value -> (value.op() == Op.LOAD || value.op() == Op.GUARDED_LOAD)
                        && value.operand(1).isVarying());
        Kernel kernel = Emitter.emit(loop.code, loop.code.get(loop.counter), gathers ? "Gathers" : "Tested");
        return new Compiled(kernel, loop.code.lanes(), loop.code.size());
    }

    static Compiled compile(boolean simd, Consumer<Loop> program) {
        return compile(simd, false, program);
    }

    IrValue argument(int slot) {
        return arguments.get(slot);
    }

    /** Writes the loop. The body is given the index of each lane, and the length must be a multiple of the lanes. */
    void forEach(Consumer<IrValue> body) {
        Block block = code.beginBailableLoop();
        IrValue index = code.countRounds(counter, code.lanes(), false);
        code.exitIf(block, code.binary(Op.LESS_OR_EQUAL, code.parameter(3, Type.INT), index));
        body.accept(code.ramp(index, code.of(1)));

        code.endLoop();
    }

    IrValue read(Type type, int slot, IrValue at) {
        return code.load(Storage.arrayOf(type), argument(slot), at);
    }

    void write(int slot, IrValue at, IrValue value) {
        code.store(Storage.arrayOf(value.type()), argument(slot), at, value);
    }
}
