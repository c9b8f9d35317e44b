package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.FlowGraph;
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The locals of a method and, above them, its operand stack, on which a long or a double takes one slot. */
final class MethodFrame {
    private final @Nullable Symbol[] slots;
    private final int localCount;
    private int size;

    MethodFrame(FlowGraph graph, List<Symbol> arguments) {
        this(new Symbol[graph.localCount() + graph.stackSize()], graph.localCount(), graph.localCount());
        int local = 0;
        for (Symbol argument : arguments) {
            slots[local] = argument;
            local += words(argument);
        }
    }

    /** The frame of a method that has returned. */
    MethodFrame(Symbol result) {
        this(new Symbol[] {result}, 0, 1);
    }

    private MethodFrame(@Nullable Symbol[] slots, int localCount, int size) {
        this.slots = slots;
        this.localCount = localCount;
        this.size = size;
    }

    /** A copy without the locals that the block no longer needs. */
    MethodFrame enter(BasicBlock block) {
        MethodFrame copy = new MethodFrame(slots.clone(), localCount, size);
        for (int local = 0; local < localCount; local++) {
            if (!block.needs(local)) {
                copy.slots[local] = null;
            }
        }
        return copy;
    }

    /** The number of slots in use, the locals included. */
    int size() {
        return size;
    }

    /** What a slot holds, or null if nothing. */
    @Nullable
    Symbol find(int slot) {
        return slot < size ? slots[slot] : null;
    }

    Symbol get(int slot) {
        return Objects.requireNonNull(slots[slot]);
    }

    void set(int slot, Symbol symbol) {
        slots[slot] = symbol;
    }

    void push(Symbol symbol) {
        slots[size++] = symbol;
    }

    void push(IrValue value) {
        push(new Computed(value));
    }

    Symbol pop() {
        return get(--size);
    }

    IrValue popNumber() {
        return ((Computed) pop()).value();
    }

    /** The top {@code count} operands, the deepest first. */
    List<Symbol> pop(int count) {
        List<Symbol> operands = new ArrayList<>();
        while (operands.size() < count) {
            operands.addFirst(pop());
        }
        return operands;
    }

    /** Runs a pop, a dup or a swap. */
    void shuffle(Opcode opcode) {
        switch (opcode) {
            case POP -> popWords(1);
            case POP2 -> popWords(2);
            case DUP -> duplicate(1, 0);
            case DUP_X1 -> duplicate(1, 1);
            case DUP_X2 -> duplicate(1, 2);
            case DUP2 -> duplicate(2, 0);
            case DUP2_X1 -> duplicate(2, 1);
            case DUP2_X2 -> duplicate(2, 2);
            default -> pop(2).reversed().forEach(this::push);
        }
    }

    private void duplicate(int copiedWords, int skippedWords) {
        List<Symbol> copied = popWords(copiedWords);
        List<Symbol> skipped = popWords(skippedWords);
        copied.forEach(this::push);
        skipped.forEach(this::push);
        copied.forEach(this::push);
    }

    private List<Symbol> popWords(int count) {
        List<Symbol> operands = new ArrayList<>();
        for (int left = count; left > 0; left -= words(operands.getFirst())) {
            operands.addFirst(pop());
        }
        return operands;
    }

    private static int words(Symbol symbol) {
        return symbol instanceof Computed(IrValue value) && value.type().bits() == 64 ? 2 : 1;
    }
}
