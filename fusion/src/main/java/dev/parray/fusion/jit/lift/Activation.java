package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.lift.Merger.Path;
import dev.parray.fusion.jit.lift.Region.Arm;
import dev.parray.fusion.jit.lift.code.Author;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.FlowGraph;
import dev.parray.fusion.jit.lift.code.Jumps;
import dev.parray.fusion.jit.lift.code.Loop;
import dev.parray.fusion.jit.lift.code.MethodCode;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One call of a method, inlined. Its blocks run one after another, each for the lanes that reach it. */
final class Activation {
    private final Context context;
    private final Builder builder;
    private final Class<?> owner;
    private final Author author;
    private final FlowGraph graph;
    private final Interpreter interpreter;
    private final List<Path> returns = new ArrayList<>();
    private int line;

    Activation(Context context, MethodCode method) {
        this.context = context;
        this.builder = context.builder;
        this.owner = method.owner();
        this.author = Author.of(owner);
        this.graph = method.graph();
        this.interpreter = new Interpreter(context, owner);
    }

    /** The result, which means nothing for a void method. */
    Symbol run(List<Symbol> arguments, Lanes lanes) throws Refusal {
        Activation outer = context.userCall;
        context.userCall = author == Author.USER ? this : outer;
        try {
            if (!graph.isStructured()) {
                throw new Refusal("jumps into the middle of a loop", "write the loop with while or for");
            }
            context.skipsClasses |= !author.isLibrary() && !graph.throwsPlainly();
            Region body = new Region(context, null);
            body.send(lanes, graph.entry(), new MethodFrame(graph, arguments));
            walk(body);
            if (returns.isEmpty()) {
                throw context.bail(lanes);
            }
            return context.merger.join(returns).frame().pop();
        } catch (Refusal refusal) {
            throw author == Author.USER ? refusal.at(place()) : refusal;
        } finally {
            context.userCall = outer;
        }
    }

    String place() {
        return Places.of(owner, line);
    }

    /** Lifts every block that lanes reach in a region, and the loops inside it. */
    void walk(Region region) throws Refusal {
        for (BasicBlock block : graph.blocks()) {
            List<Path> arrivals = region.takeArrivals(block);
            if (arrivals.isEmpty()) {
                continue;
            }
            int faults = context.faults;
            line = block.statements().getFirst().line();
            Path path = context.merger.join(arrivals);
            Loop loop = block.loop();
            if (loop != null && !region.isBodyOf(loop)) {
                region.branch(path.lanes(), new LoopLifter(context, this, loop, path).lift());
            } else {
                runBlock(block, path, region);
                if (context.faults != faults && block.recovers()) {
                    throw catches();
                }
            }
        }
    }

    static Refusal catches() {
        return new Refusal("catches an exception", "test for the bad case with an if instead");
    }

    private void runBlock(BasicBlock block, Path path, Region region) throws Refusal {
        MethodFrame frame = path.frame();
        try {
            for (BasicBlock.Statement statement : block.statements()) {
                context.countInstruction();
                line = statement.line();
                Instruction instruction = statement.instruction();
                if (instruction instanceof ReturnInstruction) {
                    Symbol result = instruction.opcode() == Opcode.RETURN ? context.zero(int.class) : frame.pop();
                    returns.add(new Path(path.lanes(), new MethodFrame(result)));
                    return;
                } else if (Jumps.isUnconditional(instruction)) {
                    break;
                } else if (Jumps.isJump(instruction)) {
                    region.branch(path.lanes(), arms(instruction, block.successors(), frame, region));
                    return;
                }
                int written = builder.written();
                interpreter.run(instruction, frame, path.lanes());
                if (author == Author.USER) {
                    context.notePlaces(written, this::place);
                }
            }
        } catch (DeadEnd everyLaneBailedOut) {
            return;
        }
        region.send(path.lanes(), block.successors().getFirst(), frame);
    }

    private List<Arm> arms(Instruction jump, List<BasicBlock> targets, MethodFrame frame, Region region)
            throws Refusal {
        if (!(jump instanceof BranchInstruction)) {
            return switchArms(Jumps.cases(jump), targets, frame);
        }
        IrValue taken = isTaken(jump.opcode(), frame);
        Arm jumps = new Arm(taken, targets.getFirst(), frame);
        Arm fallsThrough = new Arm(builder.not(taken), targets.getLast(), frame);
        // Lanes that leave go first, so that the others can go on as if there had been no branch.
        return region.isLeftBy(fallsThrough.target()) ? List.of(fallsThrough, jumps) : List.of(jumps, fallsThrough);
    }

    private IrValue isTaken(Opcode branch, MethodFrame frame) throws Refusal {
        return switch (branch) {
            case IFNULL -> context.heap.isNull(frame.pop());
            case IFNONNULL -> builder.not(context.heap.isNull(frame.pop()));
            case IF_ACMPEQ -> context.heap.isSame(frame.pop(), frame.pop());
            case IF_ACMPNE -> builder.not(context.heap.isSame(frame.pop(), frame.pop()));
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE -> context.conditions.test(branch, frame.popNumber());
            default -> {
                IrValue right = frame.popNumber();
                yield context.conditions.test(branch, frame.popNumber(), right);
            }
        };
    }

    private List<Arm> switchArms(List<SwitchCase> cases, List<BasicBlock> targets, MethodFrame frame) throws Refusal {
        IrValue key = frame.popNumber();
        Map<BasicBlock, IrValue> conditions = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            context.countInstruction();
            IrValue matches =
                    builder.binary(Op.EQUAL, key, builder.of(cases.get(i).caseValue()));
            conditions.merge(targets.get(i), matches, builder::or);
        }
        conditions.remove(targets.getLast());
        conditions.put(targets.getLast(), builder.of(true));
        List<Arm> arms = new ArrayList<>();
        conditions.forEach((target, condition) -> arms.add(new Arm(condition, target, frame)));
        return arms;
    }
}
