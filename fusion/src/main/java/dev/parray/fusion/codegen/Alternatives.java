package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import java.util.function.UnaryOperator;

/** Arrays inside a lambda that take each element from one of two others: an append, or the result of a branch. */
final class Alternatives {
    private final Builder builder;
    private final Lifter lifter;
    private final Terms terms;
    private final Nesting nesting;
    private final InnerLoops loops;

    Alternatives(Builder builder, Lifter lifter, Terms terms, Nesting nesting, InnerLoops loops) {
        this.builder = builder;
        this.lifter = lifter;
        this.terms = terms;
        this.nesting = nesting;
        this.loops = loops;
    }

    Vertex append(Vertex first, Vertex second, IrValue live) throws Refusal {
        IrValue split = terms.indexed(first, Kind.APPEND).extent();
        IrValue extent = builder.add(split, terms.indexed(second, Kind.APPEND).extent());
        builder.bailIf(builder.and(live, builder.less(extent, builder.of(0L))));
        return either(first, second, extent, index -> builder.less(index, split), split, true);
    }

    Vertex choose(IrValue condition, Vertex first, Vertex second) throws Refusal {
        if (condition.isVarying()) {
            throw new Refusal("chooses between arrays for each element", "choose between their elements instead");
        }
        if (!terms.of(first).isIndexed() || !terms.of(second).isIndexed()) {
            throw new Refusal("chooses between arrays of which one is filtered, scanned or flattened");
        }
        IrValue extent = builder.select(
                condition, terms.of(first).extent(), terms.of(second).extent());
        return either(
                first,
                second,
                extent,
                _ -> condition,
                builder.of(0L),
                terms.of(first).appends() || terms.of(second).appends());
    }

    /** {@code secondStart} is the index that the first element of the second array has. */
    private Vertex either(
            Vertex first,
            Vertex second,
            IrValue extent,
            UnaryOperator<IrValue> takesFirst,
            IrValue secondStart,
            boolean appends)
            throws Refusal {
        Inline element = (position, live) -> {
            nesting.noteRowWork();
            IrValue index = lifter.number(position);
            IrValue isFirst = takesFirst.apply(index);
            IrValue one = lifter.number(loops.element(first, index, builder.and(live, isFirst)));
            IrValue isSecond = builder.and(live, builder.not(isFirst));
            IrValue other = lifter.number(loops.element(second, builder.subtract(index, secondStart), isSecond));
            return new Symbol.Computed(builder.select(isFirst, one, other));
        };
        return terms.tabulate(
                first.type(),
                extent,
                element,
                appends,
                terms.of(first).paths() + terms.of(second).paths());
    }
}
