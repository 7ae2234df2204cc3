package dev.tenon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppLayersTest {
    /** From the bottom up. */
    private static final List<String> LAYERS = List.of(
            "edit", "chores", "ui", "model", "code", "canvas", "inspector", "grid", "review", "panels", "shell");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tenon.designer", "dev.tenon.cli", "dev.tenon.jet");

    @Test
    void everyPackageOfTheDesignerHasItsPlace() {
        assertThat(CLASSES.getPackage("dev.tenon.designer").getSubpackages())
                .extracting(found -> found.getRelativeName())
                .containsExactlyInAnyOrderElementsOf(LAYERS);
    }

    @Test
    void aPackageOfTheDesignerDependsOnlyOnThoseBelowIt() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            Stream<String> above = LAYERS.stream().skip(layer + 1L).map(AppLayersTest::inDesigner);
            forbid(
                    inDesigner(LAYERS.get(layer)),
                    Stream.concat(above, Stream.of("dev.tenon.designer", "dev.tenon.cli.."))
                            .toArray(String[]::new));
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.tenon.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.tenon.designer.edit..", "dev.tenon.designer.chores..", "dev.tenon.cli.."})
    void editsAndTheCommandLineNeedNoWindow(String packages) {
        forbid(packages, "javafx..");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.tenon.designer..", "dev.tenon.jet.."})
    void theDesignerAndTheJetModuleKnowNoBuiltInComponent(String packages) {
        forbid(packages, "dev.tenon.builtin..");
    }

    @Test
    void theDesignerReachesJetOnlyAsAnEngine() {
        forbid("dev.tenon.designer..", "dev.tenon.jet..", "com.hazelcast..");
    }

    private static String inDesigner(String name) {
        return "dev.tenon.designer." + name + "..";
    }

    private static void forbid(String from, String... to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to)
                .check(CLASSES);
    }
}
