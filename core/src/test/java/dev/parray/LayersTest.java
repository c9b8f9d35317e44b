package dev.parray;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the library to the layers that docs/architecture.md lists. */
class LayersTest {
    /** From the top. Each may use only those after it. */
    private static final List<String> ENGINE = Stream.of(
                    "remote",
                    "explain",
                    "keys",
                    "sort",
                    "bulk",
                    "exec",
                    "pass",
                    "codegen",
                    "plan",
                    "reduce",
                    "expr",
                    "policy",
                    "jit.lift",
                    "jit.emit",
                    "jit.simd",
                    "jit.ir")
            .map(layer -> "dev.parray.fusion." + layer + "..")
            .toList();

    private final JavaClasses library = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.parray");

    @Test
    void eachLayerOfTheEngineUsesOnlyThoseBelowIt() {
        classes()
                .that()
                .resideInAPackage("dev.parray.fusion..")
                .should()
                .resideInAnyPackage(ENGINE.toArray(String[]::new))
                .check(library);
        for (int layer = 1; layer < ENGINE.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(ENGINE.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(ENGINE.subList(0, layer).toArray(String[]::new))
                    .check(library);
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(library);
    }

    @Test
    void onlyOnePackageNamesTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.parray.fusion.jit.simd")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector")
                .check(library);
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(library.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }
}
