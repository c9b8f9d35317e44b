/**
 * Decisions that rest on time. Lengths, facts about a pass and times from a {@link Clock} go in, and choices come out.
 * Nothing here uses the rest of the project, runs user code or changes a result: {@code exec} and {@code pass} do that.
 *
 * <p>A pass remembers its {@link Cost}. From that a {@link Forecast} says who runs it, and leaves close calls to a
 * {@link Contest} and elements that may be slow to a {@link Pace}. {@link Tiering} says which kernel runs a range, and
 * holds a {@link Trial} to find the faster.
 *
 * {@snippet :
 * Cost cost = new Cost();
 * cost.record(2_100, 1_000);                   // about 2 ns an element
 * Forecast.isBrief(cost, 100, true, false);    // true: 100 steady elements just run on the caller
 * Forecast.isBrief(cost, 4_000, true, false);  // false: 8 microseconds may be worth sharing
 * }
 */
@NullMarked
package dev.parray.fusion.policy;

import org.jspecify.annotations.NullMarked;
