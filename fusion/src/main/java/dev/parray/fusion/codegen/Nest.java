package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Arguments;
import dev.parray.fusion.jit.lift.Examination;
import dev.parray.fusion.jit.lift.Intrinsics;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives meaning to the calls that build and evaluate pipelines, when the lifter meets them inside a lambda. The lifter
 * inlines the public API down to these few, so a row lambda becomes a loop nest with no object per row.
 */
public final class Nest implements Intrinsics {
    /** Which loop of a kernel is the vector loop. */
    public enum Form {
        /** The main loop, which then can have no pipelines inside it. */
        FLAT,
        /** The innermost loops, whose last vector is masked: even a short row takes one round and no scalar loop. */
        ALL_ROWS,
        /** The innermost loops of long rows, for code that pays for every lane, live or not. */
        LONG_ROWS,
        /** None. */
        SCALAR;

        private Nesting.Vectors vectors() {
            return switch (this) {
                case ALL_ROWS -> Nesting.Vectors.ALL_ROWS;
                case LONG_ROWS -> Nesting.Vectors.LONG_ROWS;
                default -> Nesting.Vectors.NONE;
            };
        }

        /** The form to try when this one is refused. */
        public Form next() {
            return switch (this) {
                case FLAT -> ALL_ROWS;
                case ALL_ROWS -> LONG_ROWS;
                default -> SCALAR;
            };
        }
    }

    /** Marks the class whose static {@code evaluate}, {@code statistics}, {@code get} and {@code settle} run a node. */
    public interface Entry {}

    /** The attachment of a scope in which lambdas run, which knows what their terminal operation has stored for them. */
    public interface Surroundings {
        /** The form in which a lambda is to read an array that it captures. */
        Node storedOrLazyForm(Node captured);
    }

    /** A nest cannot be cut into steps, and C2 gives up inlining the vector code of a large one. */
    private static final int MAX_VECTOR_NEST = Builder.MAX_SIZE / 2;

    private final Builder builder;
    private final Form form;

    private final Lifter lifter;
    private final LiftedCalls calls;
    private final Terms terms;
    private final Nesting nesting;
    private final InnerLoops loops;
    private final Alternatives alternatives;
    private boolean metPipeline;

    /** {@code lanes} evaluates to cleared lanes for floating sums, one array for each depth. */
    public Nest(Builder builder, Form form, Arguments arguments, IrValue values, IrValue lanes) {
        this.builder = builder;
        this.form = form;

        this.lifter = new Lifter(builder, arguments, values, this);
        this.calls = new LiftedCalls(builder, lifter, this);
        this.terms = new Terms(builder, lifter);
        this.nesting = new Nesting(builder, lifter, lanes, form.vectors());
        this.loops = new InnerLoops(builder, calls, terms, nesting);
        this.alternatives = new Alternatives(builder, lifter, terms, nesting, loops);
    }

    public LiftedCalls calls() {
        return calls;
    }

    public InnerLoops loops() {
        return loops;
    }

    /** The inner loops, each before those inside it. */
    public List<Nesting.Outline> outlines() {
        return nesting.outlines();
    }

    /** Whether the finished kernel is one for which its form is a good choice. */
    public boolean suitsItsForm() {
        return switch (form) {
            case ALL_ROWS -> builder.size() <= MAX_VECTOR_NEST && masksPay();
            case LONG_ROWS -> builder.size() <= MAX_VECTOR_NEST;
            default -> true;
        };
    }

    /** An idle lane is free only in a vector instruction, with a mask that the processor has. */
    private boolean masksPay() {
        return (builder.lanes() == 1 || builder.cpu().hasMasks(builder.lanes()))
                && builder.liveValues().stream().noneMatch(value -> value.isVarying() && value.runsLaneByLane());
    }

    /** Whether a lambda built or evaluated a pipeline. */
    public boolean metPipeline() {
        return metPipeline;
    }

    /** The row that a lifted stage gave. */
    public Vertex row(Symbol node, IrValue live) throws Refusal {
        meetPipeline();
        return terms.vertex(node, live);
    }

    @Override
    public @Nullable Symbol call(Class<?> owner, String name, List<Symbol> arguments, IrValue live) throws Refusal {
        if (owner == Nodes.class) {
            meetPipeline();
            return new Symbol.Foreign(build(name, arguments, live));
        }
        if (owner == Reductions.class) {
            return new Symbol.Foreign(reduction(name, arguments, live));
        }
        if (owner == Node.class && name.equals("length")) {
            Terms.Term term = terms.of(terms.vertex(arguments.getFirst(), live));
            return new Symbol.Computed(term.filtered() ? builder.of(Node.UNKNOWN) : term.extent());
        }
        if (owner == Node.class && arguments.getFirst() instanceof Symbol.Foreign) {
            throw Refusal.noInnerLoop();
        }

        return Entry.class.isAssignableFrom(owner) ? run(name, arguments, live) : null;
    }

    @Override
    public Symbol choose(IrValue condition, Symbol.Foreign ifTrue, Symbol.Foreign ifFalse) throws Refusal {
        return new Symbol.Foreign(alternatives.choose(condition, (Vertex) ifTrue.value(), (Vertex) ifFalse.value()));
    }

    /** Rules out the form whose main loop is a vector loop. */
    public void meetPipeline() throws Refusal {
        metPipeline = true;
        if (form == Form.FLAT) {
            throw new Refusal("has a pipeline inside");
        }
    }

    private Vertex build(String name, List<Symbol> arguments, IrValue live) throws Refusal {
        return switch (name) {
            case "range" -> {
                IrValue step = arguments.size() == 3 ? builder.of(1L) : number(arguments, 2);
                Kind kind = step.isConstant(1) ? Kind.UNIT_RANGE : Kind.RANGE;
                IrValue length = lifter.number(arguments.getLast());
                yield terms.leaf(kind, type(arguments), null, null, number(arguments, 1), step, length);
            }
            case "replicate" ->
                terms.leaf(
                        Kind.REPLICATE,
                        type(arguments),
                        null,
                        null,
                        number(arguments, 1),
                        builder.of(0L),
                        number(arguments, 2));
            case "stored" -> {
                Storage storage = (Storage) lifter.constant(arguments.getFirst());
                yield terms.stored(storage, arguments.get(1), number(arguments, 2), number(arguments, 3));
            }
            case "slice" ->
                terms.slice(row(arguments.getFirst(), live), number(arguments, 1), number(arguments, 2), live);
            case "flatten" -> {
                Type type = (Type) lifter.constant(arguments.get(1));
                yield terms.step(Kind.FLATTEN, type, null, row(arguments.getFirst(), live), null, null, live);
            }
            case "append" -> alternatives.append(row(arguments.getFirst(), live), row(arguments.get(1), live), live);
            case "reverse" -> plain(Kind.REVERSE, arguments.getFirst(), live);
            case "gather" -> {
                Vertex source = row(arguments.getFirst(), live);
                yield terms.step(Kind.GATHER, source.type(), null, row(arguments.get(1), live), source, null, live);
            }
            case "map" -> withFunction(Kind.MAP, arguments, live);
            case "zip" -> withFunction(Kind.ZIP, arguments, live);
            case "filter" -> withFunction(Kind.FILTER, arguments, live);
            case "scan" -> {
                IrValue inclusive = number(arguments, 2);
                if (!inclusive.isConstant()) {
                    throw Refusal.noInnerLoop();
                }
                yield withFunction(inclusive.isConstant(0) ? Kind.PRESCAN : Kind.SCAN, arguments, live);
            }
            default -> throw Refusal.noInnerLoop();
        };
    }

    private Vertex reduction(String name, List<Symbol> arguments, IrValue live) throws Refusal {
        return switch (name) {
            case "of" -> plain((Kind) lifter.constant(arguments.getFirst()), arguments.get(1), live);
            case "reduce", "fold" -> withFunction(Kind.REDUCE, arguments, live);
            default -> throw Refusal.noInnerLoop();
        };
    }

    private Vertex plain(Kind kind, Symbol input, IrValue live) throws Refusal {
        Vertex first = row(input, live);
        return terms.step(kind, first.type(), null, first, null, null, live);
    }

    /** The arguments are one or two nodes first, and a signature and a function last. */
    private Vertex withFunction(Kind kind, List<Symbol> arguments, IrValue live) throws Refusal {
        Vertex first = row(arguments.getFirst(), live);
        Vertex second = arguments.size() > 3 ? row(arguments.get(1), live) : null;
        Signature signature = (Signature) lifter.constant(arguments.get(arguments.size() - 2));
        if (second != null && kind != Kind.ZIP) {
            signature =
                    Examination.ofLifted(signature, arguments.getLast(), lifter).ordering(signature);
        }
        Type type = kind == Kind.FILTER ? first.type() : signature.result();
        return terms.step(kind, type, signature, first, second, arguments.getLast(), live);
    }

    private Symbol run(String name, List<Symbol> arguments, IrValue live) throws Refusal {
        return switch (name) {
            case "evaluate" -> total(loops.reduce(row(arguments.getFirst(), live), live));
            case "statistics" -> statistics(arguments.getFirst(), live);
            case "get" -> {
                Vertex array = row(arguments.getFirst(), live);
                Symbol element = loops.element(array, number(arguments, 1), live);
                yield array.type() == Type.OBJECT
                        ? lifter.instance(Total.class, Map.of("count", computed(builder.of(1L)), "reference", element))
                        : total(new State(builder.of(1L), lifter.number(element), builder.of(0L)));
            }
            case "settle" -> {
                loops.requirePure(row(arguments.getFirst(), live));
                yield arguments.getFirst();
            }
            default -> throw Refusal.noInnerLoop();
        };
    }

    /** Gives each reduction a loop of its own, which computes their input again, and so must be cheap. */
    private Symbol statistics(Symbol array, IrValue live) throws Refusal {
        List<Symbol> totals = new ArrayList<>();
        for (Kind kind : Reductions.STATISTICS) {
            int costlyCalls = lifter.calls();
            int ownLoop = nesting.nextMark();
            totals.add(total(loops.reduce(plain(kind, array, live), live)));
            if (lifter.calls() > costlyCalls || lifter.hasLoops() || nesting.hasLoopsSince(ownLoop)) {
                throw new Refusal("takes the summaryStatistics of costly elements, which has no inner loop");
            }
        }
        return Lifter.arrayOf(Total.class, totals);
    }

    private Symbol total(State state) {
        return lifter.instance(
                Total.class,
                Map.of(
                        "count", computed(state.count()),
                        "bits", computed(State.toBits(builder, state.value())),
                        "extra", computed(state.extra())));
    }

    private Type type(List<Symbol> arguments) throws Refusal {
        return (Type) lifter.constant(arguments.getFirst());
    }

    private IrValue number(List<Symbol> arguments, int index) throws Refusal {
        return lifter.number(arguments.get(index));
    }

    private static Symbol computed(IrValue value) {
        return new Symbol.Computed(value);
    }
}
