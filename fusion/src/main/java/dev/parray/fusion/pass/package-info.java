/**
 * One fused loop, ready to run. The stages of a plan go in, and kernels come out, in a scalar form and a lifted one. They are
 * cached with the plan, and keep nothing: each thread brings a {@link dev.parray.fusion.pass.Frame}.
 *
 * {@snippet :
 * CachedPlan.Bound bound = CachedPlan.of(sumNode);
 * Frame frame = bound.pass().newFrame(bound.nodes());
 * frame.tiers(false, false).runPlain(frame, 0, 0, 1000);   // positions 0 to 1,000
 * }
 */
@NullMarked
package dev.parray.fusion.pass;

import org.jspecify.annotations.NullMarked;
