package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.code.Author;
import dev.parray.fusion.jit.lift.code.BasicBlock;
import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.MethodCode;
import dev.parray.fusion.jit.lift.code.PerClass;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a function might write to memory or take a lock, in its own code or in a lambda that it makes. Unlike
 * lifting, this follows no values, so it can vouch for a function that runs any pipeline of its own.
 */
public final class Writes {
    private static final Set<Class<?>> ARITHMETIC =
            Set.of(Math.class, StrictMath.class, Integer.class, Long.class, Float.class, Double.class, Boolean.class);

    /** The methods in {@code java.util} that only read. */
    private static final Set<String> QUERIES = Set.of(
            "get",
            "getOrDefault",
            "size",
            "isEmpty",
            "contains",
            "containsKey",
            "compare",
            "isPresent",
            "orElse",
            "orElseThrow",
            "getAsInt",
            "getAsLong",
            "getAsDouble",
            "requireNonNull");

    private static final PerClass<AtomicReference<@Nullable Boolean>> VERDICTS =
            new PerClass<>(_ -> new AtomicReference<>());

    private final Set<MethodCode> seen = new HashSet<>();

    private Writes() {}

    /** A comparator is taken at its word. */
    public static boolean arePossibleIn(Object function) {
        if (function instanceof Comparator) {
            return false;
        }
        AtomicReference<@Nullable Boolean> verdict = VERDICTS.get(function.getClass());
        Boolean known = verdict.get();
        if (known != null) {
            return known;
        }
        SerializedLambda form = SerializedForm.of(function);
        if (form != null && Author.of(function.getClass()).isLibrary()) {
            return capturesWriter(form);
        }
        boolean possible = form == null || new Writes().inLambda(form, new Names(function.getClass()));
        verdict.set(possible);
        return possible;
    }

    /** The library's own lambdas write nothing, but call the user's functions that they capture. */
    private static boolean capturesWriter(SerializedLambda form) {
        for (int i = 0; i < form.getCapturedArgCount(); i++) {
            Object capture = form.getCapturedArg(i);
            if (capture != null
                    && (capture.getClass().isHidden() || Author.of(capture.getClass()) == Author.USER)
                    && arePossibleIn(capture)) {
                return true;
            }
        }
        return false;
    }

    private boolean inLambda(SerializedLambda form, Names names) {
        try {
            ClassDesc owner = ClassDesc.ofInternalName(form.getImplClass());
            return inCall(names.target(
                    form.getImplMethodKind(), owner, form.getImplMethodName(), form.getImplMethodSignature()));
        } catch (Refusal | LinkageError unreadable) {
            return true;
        }
    }

    private boolean inCall(Target target) throws Refusal {
        Class<?> owner = target.owner();
        String name = target.name();
        return switch (Author.of(owner)) {
            case JDK ->
                !ARITHMETIC.contains(owner) && !(owner.getPackageName().equals("java.util") && QUERIES.contains(name));
            case API ->
                name.equals("into")
                        || name.equals("forEach")
                        || name.equals("run")
                        || name.equals("call")
                        || owner.getPackageName().endsWith(".task");
            case ENGINE -> true;
            case USER -> inMethod(target);
        };
    }

    private boolean inMethod(Target target) throws Refusal {
        ClassCode code = ClassCode.of(target.owner());
        MethodCode method = code.isProven() ? code.method(target.name(), target.descriptor()) : null;
        if (method == null
                || method.is(AccessFlag.ABSTRACT)
                || method.is(AccessFlag.NATIVE)
                || method.is(AccessFlag.SYNCHRONIZED)) {
            return true;
        }
        boolean mayBeOverridden = target.isVirtual()
                && !method.is(AccessFlag.FINAL)
                && !method.is(AccessFlag.PRIVATE)
                && !Modifier.isFinal(target.owner().getModifiers());
        if (mayBeOverridden || !seen.add(method)) {
            return mayBeOverridden;
        }
        Names names = new Names(target.owner());
        for (BasicBlock block : method.graph().blocks()) {
            for (BasicBlock.Statement statement : block.statements()) {
                if (inInstruction(statement.instruction(), names)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean inInstruction(Instruction instruction, Names names) throws Refusal {
        return switch (instruction) {
            case ArrayStoreInstruction _, MonitorInstruction _ -> true;
            case FieldInstruction field -> field.opcode() == Opcode.PUTFIELD || field.opcode() == Opcode.PUTSTATIC;
            case InvokeInstruction call -> {
                boolean isVirtual = call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE;
                int kind = isVirtual ? MethodHandleInfo.REF_invokeVirtual : MethodHandleInfo.REF_invokeStatic;
                yield inCall(names.target(
                        kind,
                        call.owner().asSymbol(),
                        call.name().stringValue(),
                        call.type().stringValue()));
            }
            case InvokeDynamicInstruction site ->
                !site.bootstrapMethod().owner().equals(Closures.METAFACTORY)
                        || !(site.bootstrapArgs().get(1) instanceof DirectMethodHandleDesc body)
                        || inCall(
                                names.target(body.refKind(), body.owner(), body.methodName(), body.lookupDescriptor()));
            default -> false;
        };
    }
}
