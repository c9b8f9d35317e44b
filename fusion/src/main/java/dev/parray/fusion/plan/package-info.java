/**
 * A tree goes in, and out come the nodes that must be stored first ({@link dev.parray.fusion.plan.Barriers}) and the stages
 * of the loop that is left ({@link dev.parray.fusion.plan.Fuser}). In {@code a.filter(p).reverse().sum()} the filter is
 * stored, and the stages are then {@code reverse -> array -> sum}.
 */
@NullMarked
package dev.parray.fusion.plan;

import org.jspecify.annotations.NullMarked;
