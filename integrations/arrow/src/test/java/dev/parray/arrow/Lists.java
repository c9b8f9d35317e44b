package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PNested;
import dev.parray.PNumberArray;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;

final class Lists {
    private Lists() {}

    /** An array of any depth as lists of boxed numbers. */
    static List<Object> of(PArray array) {
        if (array instanceof PNested<?> rows) {
            return rows.toList().stream().<Object>map(Lists::of).toList();
        }
        Object values = Element.toArray((PNumberArray<?>) array);
        return IntStream.range(0, Array.getLength(values))
                .mapToObj(i -> Array.get(values, i))
                .toList();
    }
}
