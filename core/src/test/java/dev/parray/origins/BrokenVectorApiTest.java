package dev.parray.origins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.Simd;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is wrong with the Vector API, every call gives the right answer. Each case patches it in a JVM of its own. */
class BrokenVectorApiTest {
    private static final String PACKAGE = "jdk/incubator/vector/";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"VectorShape", "VectorOperators", "DoubleVector", "VectorIntrinsics"})
    void aClassRunsOutOfHeapAsItIsInitialised(String name) throws Exception {
        assertThat(runWith(name, replacing("<clinit>", "java.lang.OutOfMemoryError")))
                .contains("scalar: ", "NoClassDefFoundError");
    }

    @Test
    void aMethodIsMissing() throws Exception {
        ClassTransform dropping = ClassTransform.dropping(element ->
                element instanceof MethodModel method && method.methodName().equalsString("fromArray"));
        assertThat(runWith("DoubleVector", dropping))
                .contains("scalar: ", "has no jdk.incubator.vector.DoubleVector.fromArray");
    }

    /** A kernel then fails when it has already written some of its results. */
    @ParameterizedTest
    @ValueSource(strings = {"intoArray", "fromArray"})
    void aMethodFailsHalfWay(String name) throws Exception {
        ClassDesc fuse = ClassDesc.of("jdk.incubator.vector.DoubleVector");
        ClassTransform failingLater = ClassTransform.transformingMethodBodies(
                        method -> method.methodName().equalsString(name), new CodeTransform() {
                            @Override
                            public void atStart(CodeBuilder code) {
                                // Every 37th call divides by zero.
                                code.getstatic(fuse, "calls", ConstantDescs.CD_int)
                                        .iconst_1()
                                        .iadd()
                                        .dup();
                                code.putstatic(fuse, "calls", ConstantDescs.CD_int);
                                code.loadConstant(37).irem().dup().idiv().pop();
                            }

                            @Override
                            public void accept(CodeBuilder code, CodeElement element) {
                                code.with(element);
                            }
                        })
                .andThen(ClassTransform.endHandler(
                        type -> type.withField("calls", ConstantDescs.CD_int, ClassFile.ACC_STATIC)));
        assertThat(runWith("DoubleVector", failingLater)).contains("scalar: its lifted code failed");
    }

    private static ClassTransform replacing(String method, String thrown) {
        ClassDesc error = ClassDesc.of(thrown);
        return ClassTransform.dropping(element ->
                        element instanceof MethodModel old && old.methodName().equalsString(method))
                .andThen(ClassTransform.endHandler(type -> type.withMethodBody(
                        method,
                        ConstantDescs.MTD_void,
                        ClassFile.ACC_STATIC,
                        code -> code.new_(error)
                                .dup()
                                .invokespecial(error, "<init>", ConstantDescs.MTD_void)
                                .athrow())));
    }

    private String runWith(String name, ClassTransform change) throws Exception {
        String file = PACKAGE + name + ".class";
        ClassFile format = ClassFile.of();
        ClassModel original = format.parse(Path.of(URI.create("jrt:/jdk.incubator.vector/" + file)));
        Files.createDirectories(directory.resolve(PACKAGE));
        Files.write(directory.resolve(file), format.transformClass(original, change));
        String patch = "--patch-module=jdk.incubator.vector=" + directory;
        return ChildJvm.run(directory, "java", ChildJvm.VECTORS, patch, ChildJvm.CLASS_PATH, Pipelines.class.getName());
    }

    /** Holds each kind of kernel to the scalar result, and prints a plan. */
    static final class Pipelines {
        public static void main(String[] arguments) {
            double[] values = new SplittableRandom(1).doubles(20_000).toArray();

            List<Supplier<Object>> calls = List.of(
                    () -> PArray.of(values).map(x -> x * 3).sum(),
                    () -> PArray.of(values).filter(x -> x > 0.5).toArray(),
                    () -> PArray.of(values)
                            .chunked(100)
                            .map(row -> row.map(x -> x + 1))
                            .flatten()
                            .toArray(),
                    () -> PArray.of(values)
                            .chunked(100)
                            .mapToDouble(row -> row.sum())
                            .toArray(),
                    () -> inPlace(values, array -> array.map(x -> x * 3)),
                    () -> inPlace(values, array -> array.scan(0, Double::sum)));
            for (int round = 0; round < 3; round++) {
                for (Supplier<Object> call : calls) {
                    Object expected = PContext.current().withSimd(Simd.OFF).call(call);
                    assertThat(PContext.sequential().withSimd(Simd.EAGER).call(call))
                            .isEqualTo(expected);
                }
            }
            PDoubleArray tripled = PArray.of(values).map(x -> x * 3);
            PContext.sequential().withSimd(Simd.EAGER).run(() -> {
                for (int round = 0; round < 2; round++) {
                    assertThat(tripled.toArray()[7]).isEqualTo(values[7] * 3);
                }
                System.out.println(tripled.explain());
            });
        }

        private static double[] inPlace(double[] values, UnaryOperator<PDoubleArray> step) {
            double[] copy = values.clone();
            step.apply(PArray.of(copy)).into(copy);
            return copy;
        }
    }
}
