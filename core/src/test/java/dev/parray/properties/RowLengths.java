package dev.parray.properties;

import java.util.List;
import java.util.stream.IntStream;

/** The shapes that rows come in. */
enum RowLengths {
    NO_ROWS,
    ALL_EMPTY,
    EMPTY_AT_BOTH_ENDS,
    ALL_OF_ONE,
    MANY_TINY,
    AROUND_THE_EDGES,
    POWER_LAW,
    ONE_HUGE_AMONG_TINY;

    List<Integer> draw(Dice dice) {
        int rows = switch (this) {
            case NO_ROWS -> 0;
            case AROUND_THE_EDGES -> 1 + dice.below(5);
            case MANY_TINY -> 4000 + dice.below(1000);
            default -> 1 + dice.below(300);
        };
        int huge = dice.below(rows + 1) - 1;
        return IntStream.range(0, rows)
                .mapToObj(row -> switch (this) {
                    case NO_ROWS, ALL_EMPTY -> 0;
                    case EMPTY_AT_BOTH_ENDS -> (row < 2 || row >= rows - 2) ? 0 : dice.below(100);
                    case ALL_OF_ONE -> 1;
                    case MANY_TINY -> dice.below(4);
                    case AROUND_THE_EDGES ->
                        dice.pick(Dice.LENGTHS.stream()
                                .filter(length -> length < 9000)
                                .toList());
                    case POWER_LAW -> 5000 / (1 + dice.below(5000));
                    case ONE_HUGE_AMONG_TINY -> row == Math.max(huge, 0) ? Dice.LENGTHS.getLast() : dice.below(4);
                })
                .toList();
    }
}
