package dev.tenon.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.language.editing.Editing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the reference page equal to the declarations. Run it with {@code -Ddocs.update} to rewrite the page. */
class FunctionsPageTest {
    private static final Path PAGE = Path.of("../../docs/functions.md");
    private static final String INTRODUCTION = """
            # Functions

            All three spellings of the [language](language.md) share this library. The page is made from the declarations in
            `functions.txt`; `mvn test -pl engine/core -Dtest=FunctionsPageTest -Ddocs.update` rewrites it.

            - `x.f(a)` calls the function `f(x, a)`, unless there is a method `.f`. CTL2 has no methods, so there it always does.
            - A null argument makes the result null, unless its type is marked `?` or its preset is `null`.
            - `E`, `K` and `V` stand for any one type, and `...` for any number of arguments.
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        String group = "";
        for (Editing.FunctionHelp function : Editing.functions()) {
            if (!function.group().equals(group)) {
                group = function.group();
                page.append("\n## ").append(group).append("\n\n| Forms | What it does | Example |\n|---|---|---|\n");
            }
            page.append(function.signatures().stream().collect(Collectors.joining("`<br>`", "| `", "` | ")))
                    .append(function.help().replaceAll("[\\\\<>*$|~]", "\\\\$0"))
                    .append(" | `" + function.exampleCode() + "`")
                    .append(function.exampleResult()
                            .map(result -> " gives `" + result + "`")
                            .orElse(""))
                    .append(" |\n");
        }
        if (System.getProperty("docs.update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE).content(UTF_8).isEqualToNormalizingNewlines(page.toString());
    }
}
