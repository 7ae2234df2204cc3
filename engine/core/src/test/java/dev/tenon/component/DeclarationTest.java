package dev.tenon.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeclarationTest {
    @Test
    void theConstructorsOfTheFirstReleaseGiveWhatTheBuildersGive() {
        Attribute attribute = new Attribute("n", "N", Attribute.Kind.TEXT, "Help.", "", List.of(), Set.of());
        Port port = new Port("in", true, false);
        assertThat(new Declaration(
                        "T",
                        "Title",
                        Declaration.Group.WRITE,
                        "Help.",
                        Map.of(),
                        List.of(port),
                        List.of(),
                        List.of(attribute)))
                .isEqualTo(Declaration.of("T", "Title", Declaration.Group.WRITE, "Help.")
                        .inputs(Port.required("in"))
                        .attributes(Attribute.of("n", "N", Attribute.Kind.TEXT, "Help."))
                        .build());
    }

    @Test
    void aFileOfCodeIsNoDataFile() {
        Attribute code = Attribute.of("code", "", Attribute.Kind.CODE, "");
        Attribute codeFile = Attribute.of("codeFile", "", Attribute.Kind.INPUT_FILE, "")
                .fileOf(code)
                .advanced();
        Attribute data = Attribute.of("data", "", Attribute.Kind.INPUT_FILE, "");
        Declaration declaration = Declaration.of("T", "", Declaration.Group.READ, "")
                .attributes(code, codeFile, data)
                .endings(".LOG", "out")
                .build();

        assertThat(declaration.dataFile()).contains(data);
        assertThat(declaration.fileOf(code)).contains(codeFile);
        assertThat(declaration.endings()).containsExactly("log", "out");
    }

    @Test
    void whatAComponentDeclaresFitsTogether() {
        assertThat(Catalog.installed().declarations()).allSatisfy(declaration -> {
            if (!declaration.endings().isEmpty()) {
                assertThat(declaration.dataFile()).as(declaration.type()).isPresent();
            }
            assertThat(declaration.attributes())
                    .flatMap(attribute -> attribute.relations(Relation.FileOf.class))
                    .allSatisfy(file -> assertThat(declaration.attribute(file.setting()))
                            .as(declaration.type())
                            .isPresent());
        });
    }
}
