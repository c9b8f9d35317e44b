package dev.parray.fusion.jit.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.fusion.jit.simd.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FoldingTest {
    private final Builder code = new Builder(Machine.cpu(), 4, false);
    private final IrValue array = code.parameter(0, Type.OBJECT);
    private final IrValue base = code.parameter(1, Type.LONG);
    private final IrValue x = code.parameter(2, Type.INT);
    private final IrValue y = code.parameter(3, Type.INT);
    private final IrValue p = code.less(x, y);
    private final IrValue c = code.equal(x, code.of(5));

    @Test
    void booleanIdentities() {
        assertThat(code.and(p, code.not(p))).isSameAs(code.of(false));
        assertThat(code.or(p, code.binary(Op.LESS_OR_EQUAL, y, x))).isSameAs(code.of(true));
        assertThat(code.or(code.and(p, c), code.and(p, code.not(c)))).isSameAs(p);
        assertThat(code.or(p, code.and(c, p))).isSameAs(p);
        assertThat(code.not(code.not(p))).isSameAs(p);
        assertThat(code.and(p, c)).isSameAs(code.not(code.or(code.not(c), code.not(p))));
    }

    /** More conditions than one truth table holds, so that both ways of folding meet. */
    @Test
    void randomFormulasKeepTheirTruth() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 200; trial++) {
            List<IrValue> formulas = new ArrayList<>();
            List<Long> truths = new ArrayList<>();
            long[] atoms = random.longs(9).toArray();
            for (int atom = 0; atom < atoms.length; atom++) {
                formulas.add(code.equal(x, code.of(atom)));
                truths.add(atoms[atom]);
            }
            for (int step = 0; step < 30; step++) {
                int left = random.nextInt(formulas.size());
                int right = random.nextInt(formulas.size());
                Op op = List.of(Op.AND, Op.OR, Op.XOR).get(random.nextInt(3));
                boolean negated = random.nextBoolean();
                IrValue formula = code.binary(op, formulas.get(left), formulas.get(right));
                formulas.add(negated ? code.not(formula) : formula);
                truths.add(apply(op, truths.get(left), truths.get(right)) ^ (negated ? -1 : 0));
                assertThat(truthOf(formulas.getLast(), atoms)).isEqualTo(truths.getLast());
            }
        }
    }

    @Test
    void selections() {
        assertThat(code.select(code.of(true), x, y)).isSameAs(x);
        assertThat(code.select(p, x, x)).isSameAs(x);
        assertThat(code.select(code.not(p), x, y)).isSameAs(code.select(p, y, x));
        assertThat(code.binary(Op.NOT_EQUAL, code.select(p, code.of(1), code.of(0)), code.of(0)))
                .isSameAs(p);
        IrValue order = code.select(p, code.of(-1), code.select(c, code.of(0), code.of(1)));
        assertThat(code.less(order, code.of(0))).isSameAs(p);
    }

    @Test
    void anEvennessTestNeedsNoRemainder() {
        IrValue lanes = code.ramp(base, code.of(1L));
        assertThat(code.equal(code.binary(Op.REMAINDER, lanes, code.of(-8L)), code.of(0L)))
                .isSameAs(code.equal(code.and(lanes, code.of(7L)), code.of(0L)));
    }

    @Test
    void affineArithmeticKeepsARamp() {
        IrValue lanes = code.ramp(x, code.of(1));
        IrValue scaled = code.binary(Op.SHIFT_LEFT, code.multiply(code.of(3), lanes), code.of(1));
        IrValue result = code.subtract(code.add(scaled, y), lanes);
        assertThat(result.op()).isEqualTo(Op.RAMP);
        assertThat(result.operand(1)).isSameAs(code.of(5));
    }

    @Test
    void aNarrowedRangeIndexesWithOneLoadAndOneScalarCheck() {
        code.beginBailableLoop();
        IrValue counter = code.get(code.variable(x, false));
        IrValue position = code.ramp(code.add(base, code.convert(counter, Type.LONG)), code.of(1L));
        IrValue index = code.add(code.convert(position, Type.INT), y);
        IrValue element = code.element(Storage.INTS, array, index, code.of(true));
        assertThat(code.element(Storage.INTS, array, index, code.of(true))).isSameAs(element);
        code.store(Storage.INTS, array, code.ramp(counter, code.of(1)), element);
        code.endLoop();
        assertThat(code.liveValues(x))
                .filteredOn(IrValue::isVarying)
                .extracting(IrValue::op)
                .containsExactly(Op.LOAD, Op.STORE);
        assertThat(code.liveValues(x))
                .filteredOn(value -> value.op() == Op.EXIT)
                .hasSize(1);
    }

    @Test
    void anInvariantElementIsReadBeforeTheLoop() {
        code.beginBailableLoop();
        assertThat(code.element(Storage.DOUBLES, array, x, code.of(true)).block())
                .isSameAs(code.root());
    }

    @Test
    void unreadVariablesAndTheirBranchesAreDropped() {
        Variable unread = code.variable(x, false);
        code.begin();
        code.set(unread, code.add(code.get(unread), y));
        code.endWhen(p);
        assertThat(code.liveValues(x)).containsExactly(x);
    }

    @Test
    void misuseIsReportedWhereItIsWritten() {
        assertThatThrownBy(() -> code.add(x, base)).hasMessage("ADD of INT and LONG");
        code.begin();
        IrValue inner = code.load(Storage.INTS, array, x);
        code.endWhen(p);
        assertThatThrownBy(() -> code.add(inner, y)).hasMessage("ADD uses a LOAD outside its block");
        assertThatThrownBy(() -> code.load(Storage.OBJECTS, array, code.ramp(x, code.of(1))))
                .hasMessageContaining("An object cannot vary");
    }

    /** Evaluates 64 assignments at once. */
    private static long truthOf(IrValue formula, long[] atoms) {
        return switch (formula.op()) {
            case CONSTANT -> -formula.bits();
            case EQUAL -> atoms[(int) formula.operand(1).bits()];
            case NOT -> ~truthOf(formula.operand(0), atoms);
            default -> apply(formula.op(), truthOf(formula.operand(0), atoms), truthOf(formula.operand(1), atoms));
        };
    }

    private static long apply(Op op, long left, long right) {
        return op == Op.AND ? left & right : op == Op.OR ? left | right : left ^ right;
    }
}
