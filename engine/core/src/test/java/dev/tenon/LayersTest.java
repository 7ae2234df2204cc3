package dev.tenon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tenon");

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("dev.tenon.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @ParameterizedTest
    @CsvSource({
        "data,language flat graph component builtin plan runtime rows",
        "language,flat graph component builtin plan runtime rows",
        "flat,graph component builtin plan runtime rows",
        "graph,component builtin plan runtime rows",
        "component,builtin plan runtime rows",
        "builtin,plan runtime rows",
        "plan,builtin runtime rows",
        "runtime,builtin rows"
    })
    void packagesDependOnlyOnThoseBelowThem(String layer, String above) {
        noClasses()
                .that()
                .resideInAPackage("dev.tenon." + layer + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Arrays.stream(above.split(" "))
                        .map(name -> "dev.tenon." + name + "..")
                        .toArray(String[]::new))
                .check(ENGINE);
    }
}
