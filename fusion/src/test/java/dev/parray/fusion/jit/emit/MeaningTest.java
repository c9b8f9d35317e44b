package dev.parray.fusion.jit.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every operation means what it means in Java: interpreted, and compiled at each width without boxing. */
class MeaningTest {
    @TestFactory
    Stream<DynamicTest> scalar() {
        return interpreted(false);
    }

    @TestFactory
    Stream<DynamicTest> simd() {
        return interpreted(true);
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseSuperWord, simd, ALL",
        "-XX:UseAVX=2, simd, BY_WIDTH",
        "-XX:MaxVectorSize=16, simd, BY_WIDTH",
        "-XX:+UseSuperWord, scalar, PRODUCTS",
        "-XX:UseAVX=2, scalar, PRODUCTS"
    })
    void compiled(String option, String tier, Suite.Part part) throws Exception {
        List<String> options = new ArrayList<>(Heat.FLAGS);
        options.addAll(List.of(ChildJvm.VECTOR_MODULE, option));
        assertThat(ChildJvm.run(options, Suite.class, tier, part.pattern)).contains("all passed");
    }

    private static Stream<DynamicTest> interpreted(boolean simd) {
        return Suite.of(new Checks(simd, false)).entrySet().stream()
                .map(check -> DynamicTest.dynamicTest(check.getKey(), check.getValue()::run));
    }
}
