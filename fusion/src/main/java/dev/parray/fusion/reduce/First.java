package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** The first element. A vector loop only stops at its vector, and the scalar loop then takes it. */
final class First extends Reduction {
    First(Vertex vertex) {
        super(vertex);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            private final Variable found = builder.variable(before.count(), false);
            private final Variable element = builder.variable(before.value(), false);

            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                if (!vector) {
                    IrValue value = round.element();
                    builder.begin();
                    builder.set(found, builder.of(1L));
                    builder.set(element, value);
                    builder.endWhen(live);
                }
                round.leaveIf(live);
                return null;
            }

            @Override
            public State close() {
                return new State(builder.get(found), builder.get(element), before.extra());
            }
        };
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return left.isEmpty() ? right : left;
    }

    @Override
    public boolean stopsEarly() {
        return true;
    }
}
