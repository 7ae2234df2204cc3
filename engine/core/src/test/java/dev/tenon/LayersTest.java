package dev.tenon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tenon");

    @ParameterizedTest
    @CsvSource({
        "data,language graph component components plan runtime",
        "language,graph component components plan runtime",
        "graph,component components plan runtime",
        "component,components plan runtime",
        "components,plan runtime",
        "plan,components runtime",
        "runtime,components"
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
