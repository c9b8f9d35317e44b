/**
 * The lazy expression. Calls of the API go in, and a tree of {@link dev.parray.fusion.expr.Node}s comes out, each with an
 * interned {@link dev.parray.fusion.expr.Shape} on which plans are cached. {@code range(0, n).map(f).sum()} is three nodes:
 *
 * <pre>
 * SUM &lt;- MAP(f) &lt;- UNIT_RANGE(first 0, extent n)
 * </pre>
 *
 * <p>Its shape has the kinds, the types and the class of {@code f}, but not {@code n}.
 */
@NullMarked
package dev.parray.fusion.expr;

import org.jspecify.annotations.NullMarked;
