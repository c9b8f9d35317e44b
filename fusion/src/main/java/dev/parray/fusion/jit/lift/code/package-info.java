/**
 * A loaded class goes in, and the control-flow graphs of its methods come out, with whether its file is sure to be the code
 * that runs: {@code ClassCode.of(Fee.class).method("of", "(J)J").graph()}.
 */
@NullMarked
package dev.parray.fusion.jit.lift.code;

import org.jspecify.annotations.NullMarked;
