package dev.parray.properties;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.Simd;
import java.util.List;
import java.util.stream.LongStream;

/** What {@link OtherJvmTest} starts. It holds random expressions to the oracle, and prints a pipeline's plan. */
final class OtherJvm {
    private static final int EXPRESSIONS = 24;

    private OtherJvm() {}

    public static void main(String[] arguments) {
        Dice dice = new Dice(Long.parseLong(arguments[0]));
        for (int i = 0; i < EXPRESSIONS; i++) {
            List<Long> steps = LongStream.generate(dice::seed)
                    .limit(1 + dice.below(4))
                    .boxed()
                    .toList();
            Expression expression = i % 4 == 3
                    ? Nests.grow(dice.pick(List.of(RowLengths.values())), dice.seed(), steps)
                    : Terminal.any(
                            dice,
                            Graph.from(dice.seed(), dice.pick(Dice.LENGTHS))
                                    .grow(steps, i % 4 == 2 ? FlatStep.LAZY : FlatStep.ELEMENTWISE)
                                    .newest());
            Verdict.check(List.of(Configuration.SIMD_ON_2), expression, expression.model(), expression::build);
        }
        PContext.current().withSimd(Simd.EAGER).run(() -> {
            var sum = PArray.range(0, 100_000)
                    .filter(x -> x % 2 == 0)
                    .map(x -> x * 3)
                    .deferred()
                    .sum();
            System.out.println("sum " + sum.get() + " in module "
                    + PArray.class.getModule().getName());
            System.out.println(sum.explain());
        });
    }
}
