package dev.parray.fusion.jit.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Folds boolean operations. Each result is described by its truth table over the conditions that it depends on, and
 * equal tables share one value. That covers every identity at once, such as {@code (p & c) | (p & !c) == p} where two
 * branches of a lambda meet.
 */
final class Logic {
    /** A table of six conditions fills a long. */
    private static final int MAX_ATOMS = 6;

    private final Builder code;
    private final Map<IrValue, Table> tables = new HashMap<>();
    private final Map<List<?>, IrValue> values = new HashMap<>();

    Logic(Builder code) {
        this.code = code;
    }

    IrValue not(IrValue operand) {
        if (operand.isConstant()) {
            return code.of(operand.bits() == 0);
        }
        if (operand.op() == Op.NOT) {
            return operand.operand(0);
        }
        Table table = tableOf(operand);
        return intern(table.negated(), Op.NOT, operand);
    }

    IrValue binary(Op op, IrValue left, IrValue right) {
        if (op == Op.EQUAL) {
            return not(binary(Op.XOR, left, right));
        }
        if (op != Op.AND && op != Op.OR && op != Op.XOR) {
            throw new IllegalArgumentException(op + " of booleans");
        }
        if (left.isConstant() || right.isConstant()) {
            return left.isConstant() ? withConstant(op, right, left) : withConstant(op, left, right);
        }
        Table first = tableOf(left);
        Table second = tableOf(right);
        if (first.atomsWith(second).size() > MAX_ATOMS) {
            first = opaque(left);
            second = opaque(right);
        }
        Table result = first.combine(op, second);
        IrValue simplerRight = needed(right, op, first, result);
        return intern(result, op, needed(left, op, tableOf(simplerRight), result), simplerRight);
    }

    /** The part of an operand that matters beside the other one: {@code p || q} lifts as {@code p | (!p & q)}. */
    private IrValue needed(IrValue operand, Op op, Table other, Table result) {
        if (operand.op() == Op.AND || operand.op() == Op.OR) {
            for (IrValue part : operand.operands()) {
                Table table = tableOf(part);
                if (table.atomsWith(other).size() <= MAX_ATOMS
                        && table.combine(op, other).key().equals(result.key())) {
                    return part;
                }
            }
        }
        return operand;
    }

    private IrValue withConstant(Op op, IrValue operand, IrValue constant) {
        if (constant.isConstant(op == Op.AND ? 1 : 0)) {
            return operand;
        }
        return op == Op.XOR ? not(operand) : constant;
    }

    private IrValue intern(Table table, Op op, IrValue... operands) {
        if (table.atoms.isEmpty()) {
            return code.of(table.rows != 0);
        }
        if (table.atoms.size() == 1) {
            IrValue atom = table.atoms.get(0);
            if (table.holds(1)) {
                return atom;
            }
            IrValue negation = code.graph.lanewise(Op.NOT, Type.BOOLEAN, null, atom);
            tables.putIfAbsent(negation, tableOf(atom).negated());
            return negation;
        }
        List<?> key = table.key();
        IrValue known = values.get(key);
        if (known == null || known.block().closed || (known.isVarying() && !Graph.anyVaries(operands))) {
            known = code.graph.lanewise(op, Type.BOOLEAN, null, operands);
            values.put(key, known);
            tables.put(known, table);
        }
        return known;
    }

    private Table tableOf(IrValue value) {
        Table table = tables.get(value);
        return table != null ? table : opaque(value);
    }

    private static Table opaque(IrValue value) {
        return value.op() == Op.NOT ? new Table(List.of(value.operand(0)), 0b01) : new Table(List.of(value), 0b10);
    }

    /** Bit {@code r} of {@code rows} is the result when each atom {@code k} is bit {@code k} of {@code r}. */
    private static final class Table {
        final List<IrValue> atoms;
        final long rows;

        Table(List<IrValue> atoms, long rows) {
            this.atoms = atoms;
            this.rows = rows;
        }

        List<?> key() {
            return List.of(atoms, rows);
        }

        boolean holds(int row) {
            return (rows >>> row & 1) != 0;
        }

        Table negated() {
            return new Table(atoms, rows ^ (-1L >>> (Long.SIZE - (1 << atoms.size()))));
        }

        /** The atoms of both tables, in the order of writing. */
        List<IrValue> atomsWith(Table other) {
            List<IrValue> all = new ArrayList<>(atoms);
            for (IrValue atom : other.atoms) {
                int at = 0;
                while (at < all.size() && all.get(at).id() < atom.id()) {
                    at++;
                }
                if (!all.contains(atom)) {
                    all.add(at, atom);
                }
            }
            return all;
        }

        Table combine(Op op, Table other) {
            List<IrValue> all = atomsWith(other);
            Table whole = new Table(all, Constants.onIntegers(op, Type.LONG, rowsOver(all), other.rowsOver(all)));
            List<IrValue> relevant = new ArrayList<>();
            for (int atom = 0; atom < all.size(); atom++) {
                if (whole.dependsOn(atom)) {
                    relevant.add(all.get(atom));
                }
            }
            return new Table(relevant, whole.rowsOver(relevant));
        }

        private boolean dependsOn(int atom) {
            for (int row = 0; row < 1 << atoms.size(); row++) {
                if (holds(row) != holds(row ^ (1 << atom))) {
                    return true;
                }
            }
            return false;
        }

        /** The same function over other atoms, which include all that it depends on. */
        private long rowsOver(List<IrValue> others) {
            long result = 0;
            for (int row = 0; row < 1 << others.size(); row++) {
                int own = 0;
                for (int atom = 0; atom < atoms.size(); atom++) {
                    int at = others.indexOf(atoms.get(atom));
                    own |= at < 0 ? 0 : (row >> at & 1) << atom;
                }
                result |= holds(own) ? 1L << row : 0;
            }
            return result;
        }
    }
}
