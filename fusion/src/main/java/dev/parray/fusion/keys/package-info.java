/**
 * The operations that send elements to bins. Keys and values go in, and a Java array comes out: {@code Bins.histogram} of
 * {@code [0, 2, 2]} in three bins is {@code [1, 0, 2]}.
 */
@NullMarked
package dev.parray.fusion.keys;

import org.jspecify.annotations.NullMarked;
