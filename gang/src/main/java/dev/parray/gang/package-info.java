/** The threads that pipelines and tasks run on. */
@NullMarked
package dev.parray.gang;

import org.jspecify.annotations.NullMarked;
