/** How work is put on a gang. For the library itself: start at {@link dev.parray.gang.work.Job}. */
@NullMarked
package dev.parray.gang.work;

import org.jspecify.annotations.NullMarked;
