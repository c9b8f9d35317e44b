package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.List;

/** One view of the branches and the two kinds of switch. */
public final class Jumps {
    private Jumps() {}

    public static boolean isJump(Instruction instruction) {
        return !targets(instruction).isEmpty();
    }

    public static boolean isUnconditional(Instruction instruction) {
        return instruction.opcode() == Opcode.GOTO || instruction.opcode() == Opcode.GOTO_W;
    }

    /** The cases of a switch, by ascending value. */
    public static List<SwitchCase> cases(Instruction instruction) {
        return instruction instanceof TableSwitchInstruction table
                ? table.cases()
                : ((LookupSwitchInstruction) instruction).cases();
    }

    static List<Label> targets(Instruction instruction) {
        return switch (instruction) {
            case BranchInstruction branch -> List.of(branch.target());
            case TableSwitchInstruction table -> targets(table.cases(), table.defaultTarget());
            case LookupSwitchInstruction lookup -> targets(lookup.cases(), lookup.defaultTarget());
            default -> List.of();
        };
    }

    private static List<Label> targets(List<SwitchCase> cases, Label otherwise) {
        List<Label> targets = new ArrayList<>();
        cases.forEach(each -> targets.add(each.target()));
        targets.add(otherwise);
        return targets;
    }
}
