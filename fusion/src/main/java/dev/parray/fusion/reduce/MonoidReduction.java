package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Op;

/** The least or the greatest element, or the wrapping sum. */
final class MonoidReduction extends Reduction {
    private final Monoid monoid;

    MonoidReduction(Vertex vertex, Op op) {
        super(vertex);
        this.monoid = new Monoid(op, type);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new MonoidFold(site, monoid);
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        long bits = monoid.op() == Op.ADD
                ? left.bits() + right.bits()
                : (monoid.prefers(right, left) ? right : left).bits();
        return new Total(left.count() + right.count(), bits, 0, null);
    }
}
