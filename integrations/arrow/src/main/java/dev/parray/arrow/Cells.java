package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PNumberArray;
import dev.parray.PSequence;
import java.util.List;

/**
 * A column as flat values, and the offsets of each level of lists around them.
 *
 * @param offsets outermost level first; each runs from 0 to the length of the level below
 */
record Cells(PNumberArray<?> values, List<int[]> offsets) {
    PArray nested() {
        PSequence<?> array = values;
        for (int[] level : offsets.reversed()) {
            array = array.segmentByOffsets(level);
        }
        return array;
    }
}
