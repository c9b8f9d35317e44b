/**
 * The intermediate form of a kernel. Calls of a {@link dev.parray.fusion.jit.ir.Builder} go in, and a graph of values in
 * nested blocks comes out, with constants folded and equal values shared. It knows nothing of arrays or pipelines, and the
 * processor is a parameter.
 *
 * <p>A value is <em>uniform</em>, one number, or <em>varying</em>, one for each lane. The same calls write scalar code with
 * one lane and vector code with more. This is a whole kernel, which doubles the ints of an array from one index to another:
 *
 * {@snippet :
 * Builder code = new Builder(cpu, 8, false);
 * IrValue array = code.parameter(0, Type.OBJECT);
 * Variable counter = code.variable(code.parameter(2, Type.INT), false);
 * IrValue lastStart = code.subtract(code.parameter(3, Type.INT), code.of(8));
 *
 * Block loop = code.beginBailableLoop();
 * IrValue at = code.countRounds(counter, 8, false);     // uniform: 0, 8, 16, ...
 * code.exitIf(loop, code.less(lastStart, at));
 * IrValue indices = code.ramp(at, code.of(1));          // varying: at, at + 1, ..., at + 7
 * IrValue element = code.load(Storage.INTS, array, indices);
 * code.store(Storage.INTS, array, indices, code.multiply(element, code.of(2)));
 * code.endLoop();
 *
 * Kernel kernel = Emitter.emit(code, code.get(counter), "doubling");
 * int reached = kernel.run(ints, 0, 0, ints.length);    // scalar code takes what is left
 * }
 */
@NullMarked
package dev.parray.fusion.jit.ir;

import org.jspecify.annotations.NullMarked;
