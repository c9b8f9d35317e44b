package dev.parray.arrow;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.StructVector;

/**
 * A vector of lists or numbers, and the structs of which it is a field. Where a struct is null its fields may hold
 * anything, so a slot is null if it is null in any of them.
 *
 * @param count the number of slots, which is that of the outermost struct if there is one
 * @param nullable those of the vector and its structs that have nulls
 */
record Level(FieldVector vector, int count, List<FieldVector> nullable) {
    /** The levels of a vector whose type has been checked, from the outermost lists down to the numbers. */
    static List<Level> allOf(FieldVector column, List<Step> steps) {
        List<Level> levels = new ArrayList<>();
        Level level = of(column);
        for (Step step : steps) {
            if (step instanceof Step.IntoField(String name)) {
                level = level.field(name);
            } else {
                levels.add(level);
                level = of(level.vector.getChildrenFromFields().getFirst());
            }
        }
        levels.add(level);
        return levels;
    }

    private static Level of(FieldVector vector) {
        return new Level(vector, vector.getValueCount(), vector.getNullCount() > 0 ? List.of(vector) : List.of());
    }

    private Level field(String name) {
        Level field = of(((StructVector) vector).getChild(name));
        List<FieldVector> both = new ArrayList<>(nullable);
        both.addAll(field.nullable);
        return new Level(field.vector, count, both);
    }

    boolean hasNulls() {
        return !nullable.isEmpty();
    }

    boolean isNull(int index) {
        for (FieldVector each : nullable) {
            if (each.isNull(index)) {
                return true;
            }
        }
        return false;
    }
}
