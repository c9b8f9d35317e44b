package dev.parray.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;

/**
 * The one order of arithmetic, which depends on positions alone. In each list, null stands at a position that a filter
 * rejected.
 */
public final class Bracketing {
    public static final int SHORT = 64;
    public static final int RUN = 4;
    public static final int LANES = 16;
    public static final int BLOCK = 4096;

    private Bracketing() {}

    static double sum(List<Double> positions) {
        if (positions.size() <= SHORT) {
            return laneSums(positions, 1)[0];
        }
        return pairwise(blocks(positions).stream().map(Bracketing::blockSum).toList(), Double::sum);
    }

    private static double blockSum(List<Double> block) {
        double[] lanes = laneSums(block, LANES);
        for (int half = LANES / 2; half > 0; half /= 2) {
            for (int lane = 0; lane < half; lane++) {
                lanes[lane] += lanes[lane + half];
            }
        }
        return lanes[0];
    }

    private static double[] laneSums(List<Double> positions, int laneCount) {
        double[] lanes = new double[laneCount];
        for (int position = 0; position < positions.size(); position++) {
            if (positions.get(position) != null) {
                lanes[position % laneCount] += positions.get(position);
            }
        }
        return lanes;
    }

    static Object reduce(List<Object> positions, Object initial, Rule operator) {
        List<Object> folds = blocks(positions).stream()
                .map(block -> prefixes(block, runLength(positions, initial), operator))
                .filter(prefixes -> !prefixes.isEmpty())
                .map(List::getLast)
                .toList();
        return folds.isEmpty() ? initial : operator.apply(initial, pairwise(folds, operator::apply));
    }

    /** Has a result for each value, and none for a rejected position. */
    static List<Object> scan(List<Object> positions, Object initial, Rule operator) {
        List<Object> results = new ArrayList<>();
        for (List<Object> block : blocks(positions)) {
            Object carry = results.isEmpty() ? initial : results.getLast();
            for (Object prefix : prefixes(block, runLength(positions, initial), operator)) {
                results.add(operator.apply(carry, prefix));
            }
        }
        return results;
    }

    private static int runLength(List<Object> positions, Object initial) {
        boolean floating = initial instanceof Float || initial instanceof Double;
        return floating && positions.size() > SHORT ? RUN : BLOCK;
    }

    /** For each value of a block: the earlier runs, combined with the fold of its own run so far. */
    private static List<Object> prefixes(List<Object> block, int runLength, Rule operator) {
        List<Object> prefixes = new ArrayList<>();
        for (List<Object> run : pieces(block, runLength)) {
            Object earlier = prefixes.isEmpty() ? null : prefixes.getLast();
            Object inRun = null;
            for (Object value : run.stream().filter(Objects::nonNull).toList()) {
                inRun = inRun == null ? value : operator.apply(inRun, value);
                prefixes.add(earlier == null ? inRun : operator.apply(earlier, inRun));
            }
        }
        return prefixes;
    }

    private static <T> T pairwise(List<T> level, BinaryOperator<T> merge) {
        if (level.size() == 1) {
            return level.getFirst();
        }
        List<T> next = new ArrayList<>();
        for (int i = 0; i < level.size(); i += 2) {
            next.add(i + 1 < level.size() ? merge.apply(level.get(i), level.get(i + 1)) : level.get(i));
        }
        return pairwise(next, merge);
    }

    private static <T> List<List<T>> blocks(List<T> positions) {
        return pieces(positions, BLOCK);
    }

    private static <T> List<List<T>> pieces(List<T> positions, int length) {
        List<List<T>> pieces = new ArrayList<>();
        for (int from = 0; from < positions.size(); from += length) {
            pieces.add(positions.subList(from, Math.min(from + length, positions.size())));
        }
        return pieces;
    }
}
