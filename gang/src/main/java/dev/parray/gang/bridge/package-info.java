/**
 * Joins the public {@code Gang} to the scheduler in {@code gang.work}, which knows nothing of it.
 */
@NullMarked
package dev.parray.gang.bridge;

import org.jspecify.annotations.NullMarked;
