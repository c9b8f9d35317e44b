/**
 * A function object goes in, and IR that computes it comes out, or a refusal that says what to change. The
 * {@link dev.parray.fusion.jit.lift.Lifter} interprets bytecode for all lanes at once. Branches become selects, and a lane
 * that would throw <em>bails</em>: it leaves the loop, for the real function to take over.
 *
 * <pre>
 * x -&gt; x &gt; limit ? x / n : 0      bail if x &gt; limit and n == 0;  select(x &gt; limit, x / n, 0)
 * </pre>
 *
 * <p>Captured values such as {@code limit} are not built in. Each call reads them anew through
 * {@link dev.parray.fusion.jit.lift.Arguments}, which also checks the <em>guards</em>: what the code assumes of them.
 */
@NullMarked
package dev.parray.fusion.jit.lift;

import org.jspecify.annotations.NullMarked;
