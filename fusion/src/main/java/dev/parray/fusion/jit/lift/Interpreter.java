package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Field;

/** Interprets the instructions of one class that go on to the next instruction. */
final class Interpreter {
    private final Context context;
    private final Builder builder;
    private final Names names;

    Interpreter(Context context, Class<?> owner) {
        this.context = context;
        this.builder = context.builder;
        this.names = new Names(owner);
    }

    void run(Instruction instruction, MethodFrame frame, Lanes lanes) throws Refusal {
        switch (instruction.opcode().kind()) {
            case NOP -> {}
            case LOAD -> frame.push(frame.get(((LoadInstruction) instruction).slot()));
            case STORE -> frame.set(((StoreInstruction) instruction).slot(), frame.pop());
            case INCREMENT -> increment((IncrementInstruction) instruction, frame);
            case STACK -> frame.shuffle(instruction.opcode());
            case CONSTANT -> frame.push(constant((ConstantInstruction) instruction));
            case CONVERT ->
                frame.push(Arithmetic.convert(builder, frame.popNumber(), ((ConvertInstruction) instruction).toType()));
            case OPERATOR ->
                frame.push(
                        instruction.opcode() == Opcode.ARRAYLENGTH
                                ? context.arrays.length(frame.pop(), lanes)
                                : Arithmetic.operate(context, instruction.opcode(), frame, lanes));
            case ARRAY_LOAD -> {
                IrValue index = frame.popNumber();
                frame.push(context.arrays.load(frame.pop(), index, lanes));
            }
            case FIELD_ACCESS -> access((FieldInstruction) instruction, frame, lanes);
            case TYPE_CHECK -> checkType((TypeCheckInstruction) instruction, frame, lanes);
            case NEW_OBJECT -> {
                Class<?> type = names.type(
                        ((NewObjectInstruction) instruction).className().asSymbol());
                frame.push(context.calls.allocate(type, lanes));
            }
            case INVOKE -> invoke((InvokeInstruction) instruction, frame, lanes);
            case INVOKE_DYNAMIC -> frame.push(Closures.create((InvokeDynamicInstruction) instruction, names, frame));
            case THROW_EXCEPTION -> throw context.bail(lanes);
            case ARRAY_STORE -> {
                Symbol value = frame.pop();
                IrValue index = frame.popNumber();
                LocalArrays.store(context, frame.pop(), index, value, lanes);
            }
            case NEW_PRIMITIVE_ARRAY -> {
                Class<?> component = names.type(
                        ((NewPrimitiveArrayInstruction) instruction).typeKind().upperBound());
                frame.push(LocalArrays.create(context, component, frame.popNumber(), lanes));
            }
            case NEW_REF_ARRAY, NEW_MULTI_ARRAY ->
                throw new Refusal("creates an array of objects or of rows", "create it before the pipeline");
            case MONITOR -> throw Inliner.takesLock();
            default -> throw new Refusal("uses the instruction " + instruction.opcode(), "compile it anew");
        }
    }

    private void increment(IncrementInstruction increment, MethodFrame frame) {
        IrValue old = ((Computed) frame.get(increment.slot())).value();
        frame.set(increment.slot(), new Computed(builder.add(old, builder.of(increment.constant()))));
    }

    private Symbol constant(ConstantInstruction instruction) throws Refusal {
        if (instruction.opcode() == Opcode.ACONST_NULL) {
            return context.zero(Object.class);
        }
        ConstantDesc constant = instruction.constantValue();
        return switch (constant) {
            case Integer number -> new Computed(builder.of(number.intValue()));
            case Long number -> new Computed(builder.of(number.longValue()));
            case Float number -> new Computed(builder.of(number.floatValue()));
            case Double number -> new Computed(builder.of(number.doubleValue()));
            case String text -> context.heap.read(null, new Source.Literal(text), String.class, true);
            default -> throw new Refusal("uses a class literal or a dynamic constant", "use it before the pipeline");
        };
    }

    private void access(FieldInstruction access, MethodFrame frame, Lanes lanes) throws Refusal {
        Field field = FieldReader.resolve(
                names.type(access.owner().asSymbol()), access.name().stringValue());
        if (!access.type().equalsString(field.getType().descriptorString())) {
            throw Names.changedOnDisk(field.getName());
        }
        switch (access.opcode()) {
            case GETSTATIC -> frame.push(context.heap.staticField(field, lanes));
            case GETFIELD -> frame.push(context.heap.field(frame.pop(), field, lanes));
            case PUTFIELD -> {
                Symbol value = frame.pop();
                Instances.set(context, frame.pop(), field, value, lanes);
            }
            default -> throw Instances.writes(field.getName());
        }
    }

    private void checkType(TypeCheckInstruction check, MethodFrame frame, Lanes lanes) throws Refusal {
        Symbol object = frame.pop();
        Class<?> type = names.type(check.type().asSymbol());
        if (check.opcode() == Opcode.INSTANCEOF) {
            boolean fits = context.heap.hasType(object, type);
            frame.push(context.conditions.toInt(fits ? builder.not(context.heap.isNull(object)) : builder.of(false)));
        } else {
            frame.push(context.heap.cast(object, type, lanes));
        }
    }

    private void invoke(InvokeInstruction call, MethodFrame frame, Lanes lanes) throws Refusal {
        int kind = switch (call.opcode()) {
            case INVOKESTATIC -> MethodHandleInfo.REF_invokeStatic;
            case INVOKESPECIAL -> MethodHandleInfo.REF_invokeSpecial;
            default -> MethodHandleInfo.REF_invokeVirtual;
        };
        Target target = names.target(
                kind,
                call.owner().asSymbol(),
                call.name().stringValue(),
                call.type().stringValue());
        int count = target.type().parameterCount() + (target.isStatic() ? 0 : 1);
        Symbol result = context.calls.invoke(target, frame.pop(count), lanes);
        if (target.type().returnType() != void.class) {
            frame.push(result);
        }
    }
}
