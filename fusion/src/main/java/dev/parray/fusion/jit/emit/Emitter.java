package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Consumer;

/** Makes a kernel from IR. Its callbacks are classes, since the first use of each lambda would slow a cold start. */
public final class Emitter implements Consumer<ClassBuilder>, ClassHierarchyResolver {
    private static final ClassDesc KERNEL = ClassDesc.of(Kernel.class.getName());
    private static final MethodTypeDesc RUN = MethodTypeDesc.of(
            ConstantDescs.CD_int,
            ConstantDescs.CD_Object,
            ConstantDescs.CD_long,
            ConstantDescs.CD_int,
            ConstantDescs.CD_int);

    private final Builder builder;
    private final IrValue result;
    private final List<IrValue> live;

    private Emitter(Builder builder, IrValue result) {
        this.builder = builder;
        this.result = result;
        this.live = builder.liveValues(result);
    }

    /**
     * Defines a hidden class, which is unloaded with its last instance, whose {@link Kernel#run} is the built code.
     *
     * @param result the uniform int to return, computed in the root block
     * @param name the class's simple name, as profilers show it
     */
    public static Kernel emit(Builder builder, IrValue result, String name) {
        if (result.type() != Type.INT || result.isVarying() || result.block() != builder.root()) {
            throw new IllegalArgumentException("The result of " + name + " is not a uniform int of the root block");
        }
        Emitter emitter = new Emitter(builder, result);
        emitter.readCallees();
        byte[] bytes = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(emitter))
                .build(ClassDesc.of(Kernel.class.getPackageName(), name), emitter);
        try {
            Class<?> kernel =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Kernel) kernel.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot define the kernel " + name, e);
        }
    }

    @Override
    public void accept(ClassBuilder type) {
        type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL).withSuperclass(KERNEL);
        type.withMethodBody(ConstantDescs.INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_PUBLIC, new Body(true));
        type.withMethodBody("run", RUN, ClassFile.ACC_PUBLIC, new Body(false));
    }

    /** Every reference is cast where it is used, so stack maps need no class files to be read. */
    @Override
    public ClassHierarchyInfo getClassInfo(ClassDesc type) {
        return ClassHierarchyInfo.ofClass(type.equals(ConstantDescs.CD_Object) ? null : ConstantDescs.CD_Object);
    }

    private void readCallees() {
        Module module = Emitter.class.getModule();
        for (IrValue value : live) {
            if (value.op() == Op.CALL) {
                Callee callee = (Callee) value.detail();
                module.addReads(callee.owner().getModule());
                for (Class<?> parameter : callee.type().parameterArray()) {
                    module.addReads(parameter.getModule());
                }
            }
        }
    }

    private final class Body implements Consumer<CodeBuilder> {
        private final boolean constructs;

        Body(boolean constructs) {
            this.constructs = constructs;
        }

        @Override
        public void accept(CodeBuilder code) {
            if (constructs) {
                code.aload(0)
                        .invokespecial(KERNEL, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                        .return_();
            } else {
                new KernelBody(code, builder, live, result).write();
            }
        }
    }
}
