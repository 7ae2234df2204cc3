package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the reference page equal to the declarations. Run it with {@code -Ddocs.update} to rewrite the page. */
class ComponentsPageTest {
    private static final Path PAGE = Path.of("../../docs/components.md");
    private static final String INTRODUCTION = """
            # Components

            The page is made from the components' declarations; `mvn test -pl engine/core -Dtest=ComponentsPageTest -Ddocs.update` rewrites it.
            [Joins](joins.md), [shaping](shaping.md), [files](files.md) and [databases](databases.md) have the rules that several components share.
            Ports count from 0, `…` marks one that repeats, and **bold** settings are required. Every node also takes `enabled` and `parallelism`.
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Declaration.Group group : Declaration.Group.values()) {
            page.append("\n## ")
                    .append(group.name().charAt(0))
                    .append(group.name().substring(1).toLowerCase(Locale.ROOT))
                    .append('\n');
            Catalog.installed().components().stream()
                    .map(Component::declaration)
                    .filter(declaration -> declaration.group() == group
                            && !List.of("UPPER_CASE", "EXCLUDE").contains(declaration.type()))
                    .sorted(Comparator.comparing(Declaration::type))
                    .forEach(declaration -> describe(declaration, page));
        }
        if (System.getProperty("docs.update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(page.toString());
    }

    private static void describe(Declaration declaration, StringBuilder page) {
        page.append("\n### ")
                .append(declaration.type())
                .append("\n\n")
                .append(escaped(declaration.help()))
                .append("\n\n")
                .append(ports("Inputs", declaration.inputs()))
                .append(ports("Outputs", declaration.outputs()));
        declaration
                .aliases()
                .forEach((alias, defaults) -> page.append("- Also named `")
                        .append(alias)
                        .append('`')
                        .append(defaults.isEmpty() ? "" : ", with the defaults `" + new TreeMap<>(defaults) + "`")
                        .append('\n'));
        page.append(declaration.attributes().isEmpty() ? "" : "\n| Setting | Default | Meaning |\n|---|---|---|\n");
        for (Attribute attribute : declaration.attributes()) {
            String bold = attribute.is(Attribute.Trait.REQUIRED) ? "**" : "";
            page.append("| ")
                    .append(bold)
                    .append('`')
                    .append(attribute.name())
                    .append('`')
                    .append(bold)
                    .append(" | ")
                    .append(attribute.defaultValue().isEmpty() ? "" : "`" + attribute.defaultValue() + "`")
                    .append(" | ")
                    .append(escaped(attribute.help()))
                    .append(
                            attribute.choices().isEmpty()
                                    ? ""
                                    : attribute.choices().stream()
                                            .map(Attribute.Choice::value)
                                            .collect(Collectors.joining("`, `", " Values: `", "`.")))
                    .append(" |\n");
        }
    }

    private static String ports(String side, List<Port> ports) {
        return ports.isEmpty()
                ? ""
                : ports.stream()
                        .map(port -> port.label() + (port.repeats() ? "…" : ""))
                        .collect(Collectors.joining(", ", "- " + side + ": ", "\n"));
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\<>*$|~]", "\\\\$0");
    }
}
