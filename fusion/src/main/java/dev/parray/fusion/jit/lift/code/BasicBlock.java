package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that are entered at the first and left after the last. */
public final class BasicBlock {
    final List<Statement> statements = new ArrayList<>();
    final List<BasicBlock> successors = new ArrayList<>();
    final List<BasicBlock> handlers = new ArrayList<>();
    final BitSet liveLocals = new BitSet();
    boolean returns;

    @Nullable
    Loop loop;

    /** An instruction and its source line, which is 0 if the class file does not say. */
    public record Statement(Instruction instruction, int line) {}

    BasicBlock() {}

    public List<Statement> statements() {
        return statements;
    }

    /** The targets of the last instruction, in its order, and then where it goes otherwise. */
    public List<BasicBlock> successors() {
        return successors;
    }

    /** Whether no path from here returns. */
    public boolean onlyThrows() {
        return !returns;
    }

    /** Whether an exception thrown here may be caught, rather than passed on. */
    public boolean recovers() {
        return anyReturns(handlers);
    }

    /** Whether the value that a local has on entry may still be read. */
    public boolean needs(int local) {
        return liveLocals.get(local);
    }

    /** The innermost loop that holds this block. */
    public @Nullable Loop loop() {
        return loop;
    }

    /** Whether it names only the JDK's classes, and hands them no object whose methods they could call. */
    boolean staysInJdk() {
        return statements.stream().allMatch(statement -> switch (statement.instruction()) {
            case InvokeInstruction call -> isJdk(call.owner()) && !call.isInterface() && takesText(call.typeSymbol());
            case InvokeDynamicInstruction site -> takesText(site.typeSymbol());
            case FieldInstruction field -> field.opcode() == Opcode.GETFIELD || isJdk(field.owner());
            case NewObjectInstruction creation -> isJdk(creation.className());
            default -> true;
        });
    }

    private static boolean isJdk(ClassEntry type) {
        return type.asInternalName().startsWith("java/");
    }

    private static boolean takesText(MethodTypeDesc method) {
        return method.parameterList().stream()
                .allMatch(type -> type.isPrimitive() || type.equals(ConstantDescs.CD_String));
    }

    Instruction last() {
        return statements.getLast().instruction();
    }

    static boolean anyReturns(List<BasicBlock> blocks) {
        return blocks.stream().anyMatch(block -> block.returns);
    }
}
