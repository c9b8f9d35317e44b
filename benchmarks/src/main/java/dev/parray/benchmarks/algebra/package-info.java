/** Every flat operation and source beside the JDK's best way and a plain loop. */
@NullMarked
package dev.parray.benchmarks.algebra;

import org.jspecify.annotations.NullMarked;
