package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What {@link AppLayersTest} cannot see: a component that is named in a text, by its type or by one of its settings. */
class NoSpecialCasesTest {
    private static final List<Path> SOURCES = List.of(
            Path.of("src/main/java/dev/tenon/designer"),
            Path.of("src/main/resources/dev/tenon/designer"),
            Path.of("../engine/jet/src/main/java"));
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\\\n]|\\\\.)*)\"");

    /** The graph format also gives these to lookup tables, sequences and linked files, which the designer edits. */
    private static final Set<String> OF_GLOBAL_ELEMENTS = Set.of("fileURL", "keyDuplicates");

    @Test
    void noSourceHasTheTypeOfAComponent() throws IOException {
        assertThat(Catalog.installed().types()).contains("HASH_JOIN", "SORT");
        assertThat(textsWith(Catalog.installed().types())).isEmpty();
    }

    /** Names of one plain word, such as {@code header}, are left out: any sentence may have them. */
    @Test
    void noSourceHasTheNameOfASetting() throws IOException {
        Set<String> names = Catalog.installed()
                .declarations()
                .flatMap(declaration -> declaration.attributes().stream())
                .map(Attribute::name)
                .filter(name -> name.matches(".*[A-Z].*") && !OF_GLOBAL_ELEMENTS.contains(name))
                .collect(Collectors.toSet());
        assertThat(names).contains("joinType", "sqlQuery");
        assertThat(textsWith(names)).isEmpty();
    }

    private static List<String> textsWith(Set<String> words) throws IOException {
        Pattern word = Pattern.compile("\\b(" + String.join("|", words) + ")\\b|dev\\.tenon\\.builtin");
        List<String> found = new ArrayList<>();
        for (Path root : SOURCES) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(each -> each.toString().matches(".*\\.(java|fxml)"))
                        .toList()) {
                    QUOTED.matcher(Files.readString(file))
                            .results()
                            .filter(text -> word.matcher(text.group(1)).find())
                            .forEach(text -> found.add(file.getFileName() + ": " + text.group()));
                }
            }
        }
        return found;
    }
}
