/** Bytecode as the lifter needs it: class files found through their loaders, and control-flow graphs with loops. */
@NullMarked
package dev.parray.fusion.lift.code;

import org.jspecify.annotations.NullMarked;
