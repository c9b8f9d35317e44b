package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the code of a user's operator on numbers shows about it. The verdict depends on that code and on the classes of
 * the objects that it calls, and not on any captured number or array. So it is the same in every call and every tier.
 *
 * @param needsOrder whether it is not associative, so that only a plain loop gives the answer
 * @param mayFail false only if it never throws
 */
public record Examination(boolean needsOrder, boolean mayFail) {
    /** An operator that cannot be read is taken at the user's word. */
    private static final Examination UNREADABLE = new Examination(false, true);

    /** A plain loop is right for any operator. */
    private static final Examination UNDECIDED = new Examination(true, true);

    private static final int MOST_VERDICTS = 16;

    /** The verdicts on each class of operator, the latest first. */
    private static final ClassValue<AtomicReference<Verdict[]>> VERDICTS = new ClassValue<>() {
        @Override
        protected AtomicReference<Verdict[]> computeValue(Class<?> type) {
            return new AtomicReference<>(new Verdict[0]);
        }
    };

    /** A verdict, for the operators whose captures pass the guards of {@code assumed}. */
    private record Verdict(Signature signature, Arguments assumed, Examination examination) {}

    private record Root(Object operator) implements IntFunction<Object> {
        @Override
        public Object apply(int slot) {
            return operator;
        }
    }

    /** The signature under which the operator is to run. */
    public Signature ordering(Signature signature) {
        return needsOrder ? signature.inOrder() : signature;
    }

    /** Examines an operator. After the first of its class, that takes a few nanoseconds. */
    public static Examination of(Signature signature, Object operator) {
        if (signature.result() == Type.OBJECT) {
            return UNREADABLE;
        }
        AtomicReference<Verdict[]> kept = VERDICTS.get(operator.getClass());
        Verdict[] verdicts = Objects.requireNonNull(kept.get());
        for (Verdict verdict : verdicts) {
            if (verdict.signature.equals(signature) && verdict.assumed.read(new Root(operator)) != null) {
                return verdict.examination;
            }
        }
        Arguments assumed = new Arguments();
        Examination examination;
        try {
            examination = of(signature, assumed.root(0, operator), assumed, null);
        } catch (RuntimeException | LinkageError fault) {
            LifterFaults.explain(fault);
            examination = UNDECIDED;
        } catch (VirtualMachineError mayPass) {
            return UNDECIDED;
        }
        Values now = assumed.read(new Root(operator));
        if (assumed.assumesNull() && now != null && !now.allInitialised()) {
            // The object that it calls may be in a static field that is yet to be set.
            examination = UNDECIDED;
        }
        Verdict[] more = new Verdict[Math.min(verdicts.length + 1, MOST_VERDICTS)];
        more[0] = new Verdict(signature, assumed, examination);
        System.arraycopy(verdicts, 0, more, 1, more.length - 1);
        kept.set(more);
        return examination;
    }

    /** Examines an operator that lifted code has made or captured, with the verdict that the real one would get. */
    public static Examination ofLifted(Signature signature, Symbol operator, Lifter source) {
        return signature.result() == Type.OBJECT ? UNREADABLE : of(signature, operator, new Arguments(), source);
    }

    private static Examination of(Signature signature, Symbol operator, Arguments assumed, @Nullable Lifter source) {
        Builder builder = Builder.scalar();
        Block body = builder.beginBailableLoop();
        Lifter lifter = new Lifter(builder, assumed, builder.parameter(0, Type.OBJECT), Intrinsics.NONE);
        Symbol left = new Computed(builder.parameter(AssociativityProbe.LEFT, signature.result()));
        Symbol right = new Computed(builder.parameter(AssociativityProbe.RIGHT, signature.result()));
        try {
            Symbol function = source == null
                    ? operator
                    : new UnknownCaptures(source, builder, AssociativityProbe.RIGHT + 1).copy(operator);
            IrValue result = lifter.number(lifter.examine(function, signature, left, right));
            return new Examination(new AssociativityProbe(builder, body, result).findsCounterexample(), body.hasExit());
        } catch (Refusal doesNotLift) {
            return UNREADABLE;
        }
    }
}
