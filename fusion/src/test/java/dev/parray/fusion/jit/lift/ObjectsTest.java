package dev.parray.fusion.jit.lift;

import static dev.parray.fusion.jit.lift.Lifted.check;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class ObjectsTest {
    private record Pair(long left, long right) {
        Pair next() {
            return new Pair(right, left + right);
        }
    }

    private abstract static class Shape {
        final long size;

        Shape(long size) {
            this.size = size;
        }

        abstract long area();
    }

    private static final class Square extends Shape {
        long extra;

        Square(long size) {
            super(size);
        }

        @Override
        long area() {
            return size * size + extra;
        }
    }

    private interface Boxing extends BiFunction<Long, Integer, Long>, Serializable {}

    @Test
    void methodReferencesWidenAndBind() throws Refusal {
        check(Math::abs);
        check(Long::bitCount);
        check(Math::round);
        Lifted.Function inner = x -> x * 3;
        check(inner::applyAsLong);
    }

    @Test
    void anonymousClassesAndCombinatorsInline() throws Refusal {
        Lifted.Function triple = new Lifted.Function() {
            @Override
            public long applyAsLong(long x) {
                return x * 3;
            }
        };
        check(triple);
        check(x -> triple.andThen(y -> y + x).andThen(Math::negateExact).applyAsLong(x));
    }

    @Test
    void lambdasMadeInsideInline() throws Refusal {
        check(x -> {
            LongBinaryOperator larger = Math::max;
            LongFunction<Shape> square = Square::new;
            LongUnaryOperator shifted = y -> larger.applyAsLong(x, y) + 1;
            return Objects.requireNonNull(square.apply(shifted.applyAsLong(7)), "shape")
                    .area();
        });
    }

    @Test
    void boxesAreNeverAllocated() throws Refusal {
        Boxing shift = Long::rotateLeft;
        Integer distance = Integer.valueOf("3");
        check(x -> shift.apply(x, distance) + distance);
    }

    @Test
    void instancesMergeAndGoRoundLoops() throws Refusal {
        check(x -> (x > 3 ? OptionalLong.of(x) : OptionalLong.empty()).orElse(-1));
        check(x -> (x != 3 ? OptionalLong.of(x) : OptionalLong.empty()).orElseThrow());
        check(x -> {
            Pair pair = new Pair(0, 1);
            while (pair.left() < x % 1_000) {
                pair = pair.next();
            }
            return pair.right();
        });
    }

    @Test
    void aWriteToANewObjectShowsThroughEveryAlias() throws Refusal {
        check(x -> {
            Square square = new Square(x);
            Shape alias = square;
            if (x > 4) {
                square.extra = 5;
            }
            return alias instanceof Square same ? alias.area() + same.extra : 0;
        });
    }

    @Test
    void capturedEnumsAndSubclassesAreFollowed() throws Refusal {
        TimeUnit unit = TimeUnit.valueOf("DAYS");
        Object shape = new Square(6);
        check(x -> switch (unit) {
            case DAYS -> x * ((Shape) shape).area();
            default -> unit == TimeUnit.HOURS ? 1 : 0;
        });
    }

    @Test
    void arraysAreCheckedInLiveLanesOnly() throws Refusal {
        long[] table = {7, 8, 20};
        long[] absent = null;
        boolean[] flags = {true, false};
        check(x -> table[(int) x]);
        check(x -> x >= 0 && x < table.length ? table[(int) x] : flags[(int) x & 1] ? 1 : 0);
        check(x -> x == 9 ? absent.length : x);
        check(x -> Arrays.binarySearch(table, x));
    }

    @Test
    void rowsMayDifferByLane() throws Refusal {
        short[][] rows = {{1, 2}, null, {-3}, {}, {4, 5, 6}};
        check(x -> rows[(int) x / 4][(int) x & 1]);
        check(x -> {
            short[] row = rows[Math.floorMod(x, rows.length)];
            long sum = 0;
            for (int i = 0; row != null && i < row.length; i++) {
                sum += row[i];
            }
            return sum;
        });
    }

    @Test
    void smallArraysAreNeverAllocated() throws Refusal {
        check(x -> {
            long[] terms = {x, 2, x * x};
            terms[(int) x & 1] += 5;
            long sum = 0;
            for (long term : terms) {
                sum = sum * 3 + term;
            }
            return sum + terms[(int) x & 3];
        });
    }

    @Test
    void readsNameTheArrayAndItsRows() throws Refusal {
        long[][] rows = {{1, 2}};
        Lifted.Function function = x -> rows[0][(int) x & 1];
        Lifted lifted = check(function);
        Values values = lifted.read(function);
        assertThat(lifted.arguments.reads()).extracting(Read::depth).containsExactly(0, 1);
        assertThat(lifted.arguments.reads()).allMatch(read -> values.reference(read.reference()) == rows);
    }
}
