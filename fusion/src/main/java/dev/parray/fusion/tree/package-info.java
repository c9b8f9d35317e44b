/** The lazy expression tree, and the interned shapes that plans are cached on. */
@NullMarked
package dev.parray.fusion.tree;

import org.jspecify.annotations.NullMarked;
