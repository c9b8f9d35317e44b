package probe;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.function.PLongUnaryOperator;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Prints a line for each function: whether PArray agrees with a stream, and whether it ran as SIMD. */
public class Probe {
    public static void main(String[] arguments) {
        long limit = 40 + arguments.length;
        long[] table = {3, 5, 8, 13};
        PLongUnaryOperator scaled = x -> x * limit;
        check(x -> x > 7 && x % 3 == 0 || x < -limit ? table[(int) x & 3] : x == 0 ? -1 : 100 / x);
        check(x -> {
            long steps = 0;
            for (long value = Math.abs(x); value > 1; steps++) {
                if (steps > limit) {
                    return -value;
                }
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
            }
            return steps;
        });
        check(x -> scaled.applyAsLong(x) + 1);
        check(Probe::bucket);
        check(new PLongUnaryOperator() {
            @Override
            public long applyAsLong(long x) {
                return x ^ (x >>> 3);
            }
        });
    }

    private static long bucket(long x) {
        switch ((int) (x % 4)) {
            case 0:
                return 10;
            case 1:
            case -1:
                return x;
            default:
                return -x;
        }
    }

    static void check(PLongUnaryOperator function) {
        PContext.current().withSimd(Simd.EAGER).run(() -> {
            PLongArray mapped = PArray.range(-100, 5_000).map(function);
            boolean right = Arrays.equals(mapped.toArray(), LongStream.range(-100, 5_000).map(function).toArray());
            String plan = mapped.explain().toString();
            boolean simd = plan.contains("SIMD") && !plan.contains("scalar: ");
            System.out.println((right ? "right" : "wrong") + (simd ? " as SIMD" : " by " + plan));
        });
    }
}
