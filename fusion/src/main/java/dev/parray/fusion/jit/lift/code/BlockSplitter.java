package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Cuts a method into linked basic blocks. */
final class BlockSplitter {
    private final CodeAttribute code;
    private final TreeMap<Integer, BasicBlock> blocksByOffset = new TreeMap<>();

    private BlockSplitter(CodeAttribute code) {
        this.code = code;
    }

    /** The blocks in the order of the code, so the entry is first. */
    static List<BasicBlock> split(CodeAttribute code) {
        BlockSplitter splitter = new BlockSplitter(code);
        splitter.findStarts();
        splitter.fill();
        splitter.linkHandlers();
        return new ArrayList<>(
                splitter.blocksByOffset.headMap(code.codeLength()).values());
    }

    private void findStarts() {
        startingAt(0);
        int offset = 0;
        for (CodeElement element : code) {
            if (element instanceof Instruction instruction) {
                offset += instruction.sizeInBytes();
                List<Label> targets = Jumps.targets(instruction);
                targets.forEach(this::startingAt);
                if (!targets.isEmpty() || !fallsThrough(instruction)) {
                    startingAt(offset);
                }
            }
        }
        for (ExceptionCatch handler : code.exceptionHandlers()) {
            List.of(handler.tryStart(), handler.tryEnd(), handler.handler()).forEach(this::startingAt);
        }
    }

    private void fill() {
        BasicBlock block = startingAt(0);
        int offset = 0;
        int line = 0;
        for (CodeElement element : code) {
            if (element instanceof LineNumber number) {
                line = number.line();
            } else if (element instanceof Instruction instruction) {
                parseOperands(instruction);
                block.statements.add(new BasicBlock.Statement(instruction, line));
                offset += instruction.sizeInBytes();
                BasicBlock next = blocksByOffset.get(offset);
                if (next != null) {
                    link(block, next);
                    block = next;
                }
            }
        }
    }

    /** Parses now what the instruction would on first use, so that any thread may read it afterwards. */
    private static List<?> parseOperands(Instruction instruction) {
        return switch (instruction) {
            case InvokeDynamicInstruction site ->
                List.of(
                        site.bootstrapMethod(),
                        site.bootstrapArgs(),
                        site.name().stringValue(),
                        site.typeSymbol());
            case InvokeInstruction call ->
                List.of(call.owner().asSymbol(), call.name().stringValue(), call.typeSymbol());
            case FieldInstruction field ->
                List.of(field.owner().asSymbol(), field.name().stringValue(), field.typeSymbol());
            case TypeCheckInstruction check -> List.of(check.type().asSymbol());
            case NewObjectInstruction creation -> List.of(creation.className().asSymbol());
            case ConstantInstruction constant -> List.of(constant.constantValue());
            default -> List.of();
        };
    }

    private void link(BasicBlock block, BasicBlock next) {
        for (Label target : Jumps.targets(block.last())) {
            block.successors.add(startingAt(target));
        }
        if (fallsThrough(block.last())) {
            block.successors.add(next);
        }
        block.returns = block.last() instanceof ReturnInstruction;
    }

    private void linkHandlers() {
        for (ExceptionCatch handler : code.exceptionHandlers()) {
            blocksByOffset
                    .subMap(code.labelToBci(handler.tryStart()), code.labelToBci(handler.tryEnd()))
                    .values()
                    .forEach(covered -> covered.handlers.add(startingAt(handler.handler())));
        }
    }

    private static boolean fallsThrough(Instruction instruction) {
        return instruction instanceof BranchInstruction
                ? !Jumps.isUnconditional(instruction)
                : !(instruction instanceof ReturnInstruction || instruction instanceof ThrowInstruction)
                        && Jumps.targets(instruction).isEmpty();
    }

    private BasicBlock startingAt(Label label) {
        return startingAt(code.labelToBci(label));
    }

    private BasicBlock startingAt(int offset) {
        return blocksByOffset.computeIfAbsent(offset, _ -> new BasicBlock());
    }
}
