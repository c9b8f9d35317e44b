package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.Host;
import dev.parray.fusion.pass.Step;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.ByOperator;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The parts of one run of a pass that are plain Java: appends, the carries of scans, and sharing within a block. */
final class BlockHost implements Host {
    private static final int SPINS = 2_000;
    private static final int YIELDS = 200;
    private static final long NAP_NANOS = 50_000;

    private final PassRun run;
    /** By stage: a {@link Carry} or a {@link AppendReader}. */
    private final @Nullable Object[] parts;

    /** Only the thread that has the block at {@code position} touches the value, and it then moves the position on. */
    private static final class Carry {
        volatile long position;
        Total value;

        Carry(Total initial) {
            this.value = initial;
        }
    }

    BlockHost(PassRun run, Frame frame) {
        this.run = run;
        this.parts = new Object[run.pass.stages().size()];
        for (Stage stage : run.pass.stages()) {
            if (stage.role() == Stage.Role.SCANNED || stage.isInOrder()) {
                parts[stage.index()] = new Carry(ByOperator.initial(frame.node(stage)));
            } else if (stage.kind() == Kind.APPEND) {
                parts[stage.index()] = new AppendReader(stage, frame);
            }
        }
    }

    @Override
    public void feed(Stage append, Frame frame, long base, int from, int to) {
        ((AppendReader) Objects.requireNonNull(parts[append.index()])).fill(run, frame, base, from, to);
    }

    @Override
    public void carry(Stage scanned, Frame frame, long base, int to) {
        Carry carry = carryInto(scanned, frame, base);
        frame.setState(scanned, carry.value);
        if (to == BLOCK && base + BLOCK < frame.extent()) {
            frame.reach(to);
            Total block = frame.state(scanned.first());
            Node scan = frame.node(scanned);
            carry.value = ByOperator.combine(scan, carry.value, block);
            carry.position = base + BLOCK;
        }
    }

    @Override
    public void takeTurn(Stage inOrder, Frame frame, long base) {
        if (frame.state(inOrder).isEmpty()) {
            frame.setState(inOrder, carryInto(inOrder, frame, base).value);
        }
    }

    @Override
    public void endTurn(Stage inOrder, Frame frame, long base) {
        Carry carry = (Carry) Objects.requireNonNull(parts[inOrder.index()]);
        carry.value = frame.state(inOrder);
        carry.position = base + BLOCK;
    }

    private Carry carryInto(Stage stage, Frame frame, long base) {
        Carry carry = (Carry) Objects.requireNonNull(parts[stage.index()]);
        if (carry.position != base) {
            long start = run.now();
            await(carry, base);
            long waited = run.now() - start;
            frame.noteWait(waited);
            run.noteWait(waited);
        }
        return carry;
    }

    /** Blocks are claimed in order, so the one that this waits for is already running. */
    @SuppressWarnings("ThreadPriorityCheck") // The thread that it waits for may need this core.
    private void await(Carry carry, long base) {
        for (long tries = 0; carry.position != base; tries++) {
            if (tries < SPINS) {
                Thread.onSpinWait();
            } else if (!run.needs(base)) {
                throw new CancellationException("An earlier block of the scan did not finish");
            } else if (tries < SPINS + YIELDS) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
    }

    @Override
    public void share(Step step, Frame frame, long base, int from, int to) {
        new SharedStep(run, step, frame, base, from, to).runAll();
    }
}
