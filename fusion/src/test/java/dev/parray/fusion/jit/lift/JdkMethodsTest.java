package dev.parray.fusion.jit.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.simd.Machine;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JdkMethodsTest {
    @Test
    void everyMethodFromNumbersToANumberLifts() {
        List<Method> methods = Stream.of(
                        Math.class, StrictMath.class, Integer.class, Long.class, Float.class, Double.class)
                .flatMap(owner -> Arrays.stream(owner.getMethods()))
                .filter(method -> Modifier.isStatic(method.getModifiers())
                        && method.getReturnType().isPrimitive())
                .filter(method -> Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive))
                .toList();
        assertThat(methods).hasSizeGreaterThan(250);
        assertThat(methods.stream().filter(method -> !lifts(method)).map(Method::getName))
                .containsOnly("random");
    }

    private static boolean lifts(Method method) {
        Builder builder = new Builder(Machine.cpu(), Lifted.LANES, false);
        IrValue frame = builder.parameter(0, Type.OBJECT);
        Context context = new Context(builder, new Arguments(), frame, Intrinsics.NONE);
        builder.beginBailableLoop();
        List<Symbol> arguments = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
            IrValue index = builder.ramp(builder.of(arguments.size()), builder.of(1));
            arguments.add(new Symbol.Computed(builder.load(Storage.arrayOf(Type.of(parameter)), frame, index)));
        }
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        Target target =
                new Target(MethodHandleInfo.REF_invokeStatic, method.getDeclaringClass(), method.getName(), type);
        try {
            context.calls.invoke(target, arguments, Lanes.of(builder, builder.of(true)));
            return true;
        } catch (Refusal refusal) {
            return false;
        }
    }
}
