package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.Instruction;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The control flow of one method. Loops come from the graph alone, so any compiler's layout will do. */
public final class FlowGraph {
    private final int localCount;
    private final int stackSize;
    private final BasicBlock entry;
    private final List<BasicBlock> blocks;
    private final boolean throwsPlainly;
    private boolean structured = true;

    FlowGraph(CodeAttribute code) {
        localCount = code.maxLocals();
        stackSize = code.maxStack();
        List<BasicBlock> all = BlockSplitter.split(code);
        entry = all.getFirst();
        findReturningBlocks(all);
        throwsPlainly = all.stream().filter(BasicBlock::onlyThrows).allMatch(BasicBlock::staysInJdk);
        blocks = reversePostorder();
        findLoops();
        findLiveLocals();
    }

    public int localCount() {
        return localCount;
    }

    public int stackSize() {
        return stackSize;
    }

    public BasicBlock entry() {
        return entry;
    }

    /** The blocks that can be reached without an exception, each after all that lead to it other than round a loop. */
    public List<BasicBlock> blocks() {
        return blocks;
    }

    /** False if some loop can be entered in the middle, which no Java source compiles to. */
    public boolean isStructured() {
        return structured;
    }

    /** Whether the paths that can only throw use no class but the JDK's. */
    public boolean throwsPlainly() {
        return throwsPlainly;
    }

    private static void findReturningBlocks(List<BasicBlock> all) {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (BasicBlock block : all.reversed()) {
                if (!block.returns && (BasicBlock.anyReturns(block.successors) || block.recovers())) {
                    block.returns = true;
                    changed = true;
                }
            }
        }
    }

    private List<BasicBlock> reversePostorder() {
        record Visit(BasicBlock block, Iterator<BasicBlock> successors) {}
        List<BasicBlock> postorder = new ArrayList<>();
        Set<BasicBlock> seen = new HashSet<>(List.of(entry));
        Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(entry, entry.successors.iterator())));
        while (!path.isEmpty()) {
            Visit visit = path.getFirst();
            if (visit.successors.hasNext()) {
                BasicBlock next = visit.successors.next();
                if (next.returns && seen.add(next)) {
                    path.push(new Visit(next, next.successors.iterator()));
                }
            } else {
                postorder.add(path.pop().block);
            }
        }
        return postorder.reversed();
    }

    /** Outer headers come first, so each block ends up with its innermost loop. */
    private void findLoops() {
        Map<BasicBlock, List<BasicBlock>> predecessors = new HashMap<>();
        for (BasicBlock block : blocks) {
            for (BasicBlock successor : block.successors) {
                predecessors.computeIfAbsent(successor, _ -> new ArrayList<>()).add(block);
            }
        }
        Set<BasicBlock> earlier = new HashSet<>();
        for (BasicBlock header : blocks) {
            Deque<BasicBlock> open = new ArrayDeque<>(predecessors.getOrDefault(header, List.of()));
            open.removeIf(earlier::contains);
            if (!open.isEmpty()) {
                Loop loop = new Loop(header);
                include(loop, header);
                while (!open.isEmpty()) {
                    BasicBlock block = open.pop();
                    structured &= !earlier.contains(block);
                    if (!loop.contains(block)) {
                        include(loop, block);
                        open.addAll(predecessors.getOrDefault(block, List.of()));
                    }
                }
            }
            earlier.add(header);
        }
    }

    private static void include(Loop loop, BasicBlock block) {
        loop.blocks.add(block);
        block.loop = loop;
        for (BasicBlock.Statement statement : block.statements) {
            if (statement.instruction() instanceof StoreInstruction store) {
                loop.writtenLocals.set(store.slot());
            } else if (statement.instruction() instanceof IncrementInstruction increment) {
                loop.writtenLocals.set(increment.slot());
            }
        }
    }

    private void findLiveLocals() {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (BasicBlock block : blocks.reversed()) {
                BitSet live = liveOnEntry(block);
                changed |= !live.equals(block.liveLocals);
                block.liveLocals.or(live);
            }
        }
    }

    private static BitSet liveOnEntry(BasicBlock block) {
        BitSet live = new BitSet();
        block.successors.forEach(successor -> live.or(successor.liveLocals));
        for (BasicBlock.Statement statement : block.statements.reversed()) {
            Instruction instruction = statement.instruction();
            if (instruction instanceof StoreInstruction store) {
                live.clear(store.slot());
            } else if (instruction instanceof LoadInstruction load) {
                live.set(load.slot());
            } else if (instruction instanceof IncrementInstruction increment) {
                live.set(increment.slot());
            }
        }
        return live;
    }
}
