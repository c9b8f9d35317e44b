package dev.parray.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Some JDKs multiply only the low halves of masked longs once C2 has vectorised the code: JDK-8384963. */
class MaskedProductTest {
    private static final int LENGTH = 4_096;
    private static final int CALLS = 20_000;
    private static final long PRODUCT = 8_589_934_596L;

    /** With -Xbatch a call waits for the compiler, so C2 takes over after as many calls on any machine. */
    @ParameterizedTest
    @EnumSource(Simd.class)
    void staysRightWhenHot(Simd simd, @TempDir Path directory) throws Exception {
        assertThat(ChildJvm.run(
                        directory,
                        "java",
                        "-Xbatch",
                        "--add-modules=jdk.incubator.vector",
                        ChildJvm.STRICT,
                        "--class-path=" + System.getProperty("java.class.path"),
                        MaskedProductTest.class.getName(),
                        simd.name()))
                .contains("all right");
    }

    public static void main(String[] arguments) {
        Simd simd = Simd.valueOf(arguments[0]);
        PLongArray products = filled(4_294_967_298L).zipWith(filled(3), (x, y) -> (x & -2L) * (y & -2L));
        long[] stored = new long[LENGTH];
        PContext.sequential().withSimd(simd).run(() -> {
            for (int call = 0; call < CALLS; call++) {
                products.into(stored);
                assertThat(stored[call % LENGTH]).isEqualTo(PRODUCT);
                assertThat(products.wrappingSum()).isEqualTo(PRODUCT * LENGTH);
            }
            if (simd == Simd.EAGER) {
                assertThat(products.deferred().wrappingSum().explain().toString())
                        .contains("vector, in use");
            }
        });
        System.out.println("all right");
    }

    private static PLongArray filled(long value) {
        long[] values = new long[LENGTH];
        Arrays.fill(values, value);
        return PArray.of(values);
    }
}
