package dev.tenon.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.GraphWriter;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's examples are these classes. */
class ExampleTest {
    @TempDir
    Path folder;

    @Test
    void aProgramRunsAGraphWithItsOwnComponent() throws InterruptedException {
        Job job = new Job(folder)
                .read("R", "n,city\n1,Köln\n2,\n")
                .node("U", "UPPER_CASE", "field", "${FIELD}")
                .edge("R", "U")
                .write("U");
        GraphWriter.save(job.plan().graph(), job.path("job.grf"));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        RunResult result =
                RunGraph.run(job.path("job.grf"), Map.of("FIELD", "city"), new PrintStream(printed, true, UTF_8));
        assertThat(result.edges()).containsEntry("U", 2L);
        assertThat(printed.toString(UTF_8)).startsWith("{R=");
        assertThat(job.rows("U")).containsExactly("1,Köln,KÖLN", "2,,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RunGraph", "UpperCase"})
    void theManualShowsTheCodeThatIsTested(String example) throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/tenon/example", example + ".java"));
        assertThat(Files.readString(Path.of("../../docs/java-api.md")))
                .contains(source.substring(source.indexOf("public final class")));
    }
}
