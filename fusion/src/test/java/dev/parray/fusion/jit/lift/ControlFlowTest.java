package dev.parray.fusion.jit.lift;

import static dev.parray.fusion.jit.lift.Lifted.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlFlowTest {
    @Test
    void conditionsShortCircuit() throws Refusal {
        check(x -> x == 0 ? -1 : 100 / x);
        check(x -> x != 0 && 100 / x > 7 || x < -9 ? 1 : 2);
        check(x -> (x > 3 ? x % 2 == 0 : x < -4) ^ (x > 20) ? x : -x);
    }

    @Test
    void comparisonsWithNanAreFalse() throws Refusal {
        check(x -> {
            double root = Math.sqrt((double) x);
            return (root < 2 ? 1 : 0) + (root >= 2 ? 2 : 0) + (!(root > 3) ? 4 : 0) + (root != 1 ? 8 : 0);
        });
    }

    @Test
    void whatWouldThrowBailsOut() throws Refusal {
        check(x -> 100 / x);
        check(x -> Math.multiplyExact(x, x) + Math.toIntExact(x));
        check(x -> {
            if (x > 5 && x < 9) {
                throw new IllegalArgumentException(String.format("%d", x));
            }
            return x;
        });
    }

    @Test
    @SuppressWarnings("fallthrough") // It is what is tested.
    void switchesFallThrough() throws Refusal {
        check(x -> {
            long sum = 0;
            switch ((int) x) {
                case 1:
                    sum += 10;
                // fall through
                case 2, 1_000:
                    sum += 20;
                    break;
                case 3:
                    return -1;
                case 4:
                    throw new IllegalStateException();
                default:
                    sum = x;
            }
            return sum;
        });
    }

    @Test
    void lanesLeaveLoopsOneByOne() throws Refusal {
        Lifted collatz = check(x -> {
            int steps = 0;
            for (long value = x & 1023; value > 1; steps++) {
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
            }
            return steps;
        });
        assertThat(collatz.lifter.hasLoops()).isTrue();
    }

    @Test
    void nestedLoopsHaveSeveralExits() throws Refusal {
        check(x -> {
            long sum = 0;
            outer:
            for (int i = 0; i < (x & 7); i++) {
                int j = 0;
                do {
                    if (i + j == 9) {
                        return -sum;
                    } else if (j > i) {
                        continue outer;
                    } else if (sum > x + 30) {
                        break outer;
                    }
                    sum += 100 / (x - 3 * i - j);
                } while (++j < 5);
            }
            return sum;
        });
    }

    @Test
    void lanesThatSkipALoopDoNotKeepItRunning() throws Refusal {
        long never = Long.parseLong("-1");
        check(x -> {
            long count = 0;
            if (x > 0 && x < 50) {
                for (long left = x; left != 0; left--) {
                    count++;
                }
            } else if (x == 77) {
                while (count != never) {
                    count += 2;
                }
            }
            return count;
        });
    }

    @Test
    void aCounterStaysUniformWhileLanesLeave() throws Refusal {
        long[][] rows = {{3}, {9}, {27}};
        Lifted search = check(x -> {
            for (int row = 0; row < rows.length; row++) {
                if (rows[row][0] > x) {
                    return row;
                }
            }
            return -1;
        });
        assertThat(search.arguments.reads())
                .hasSize(2)
                .noneMatch(read -> read.index().isVarying());
    }

    @Test
    void aLoopThatAllLanesLeaveTogetherNeedsNoMask() throws Refusal {
        Lifted power = check(x -> {
            long product = 1;
            for (int i = 0; i < 5; i++) {
                product *= x;
            }
            return product;
        });
        assertThat(power.builder.liveValues()).noneMatch(value -> value.op() == Op.ANY);
    }

    @Test
    void allLanesAreLiveAgainAfterADiamondAndAGuard() throws Refusal {
        List<IrValue> masks = new ArrayList<>();
        Intrinsics spy = (owner, name, arguments, live) -> {
            if (name.equals("abs")) {
                masks.add(live);
            }
            return null;
        };
        Lifted.Function function = x -> {
            long y = x > 1 && x < 9 || x == 20 ? 3 : x;
            if (y == 30 && x > 0) {
                throw new IllegalStateException();
            }
            return Math.abs(y);
        };
        new Lifted(function, Lifted.LANES, spy).assertComputes(function);
        assertThat(masks).singleElement().matches(mask -> mask.isConstant(1));
    }

    @Test
    void costlyCallsAreCounted() throws Refusal {
        Lifted lifted = check(x -> (long) (x > 30 ? Math.log((double) x) * 99 : Math.exp(x / 8.0) + Math.sqrt(9)));
        assertThat(lifted.lifter.calls()).isEqualTo(2);
    }

    @Test
    void handlersThatCannotRecoverDoNotMatter() throws Refusal {
        check(x -> {
            try {
                return 100 / x;
            } catch (ArithmeticException e) {
                throw new IllegalArgumentException(e);
            }
        });
    }
}
