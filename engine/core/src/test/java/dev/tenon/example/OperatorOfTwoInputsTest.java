package dev.tenon.example;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's own operator can read several inputs with the promised API alone. */
class OperatorOfTwoInputsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1,1", "3,7", "2,4096"})
    void itReadsOneInputToItsEndAndThenTheOther(int threads, int batchRows) {
        // Both inputs come from one reader, so the first has to queue while the operator waits for the second.
        Job job = new Job(folder)
                .read("R", Job.lines("n,word", 5000, n -> n + ",w" + n % 100))
                .node("C", "SIMPLE_COPY")
                .node("F", "FILTER", "filterExpression", "$in[0].n >= 4902")
                .node("X", "EXCLUDE", "field", "word")
                .edge("R", "C")
                .edge("C:0", "X:0")
                .edge("C:1", "F")
                .edge("F", "X:1")
                .write("X");
        job.options().threads(threads).batchRows(batchRows);
        job.run();
        assertThat(job.rows("X"))
                .isEqualTo(IntStream.range(0, 5000)
                        .filter(n -> n % 100 < 2)
                        .mapToObj(n -> n + ",w" + n % 100)
                        .toList());
    }

    @Test
    void anEmptyInputEndsWithoutABatch() {
        Job job = new Job(folder)
                .read("A", "word\nx\n")
                .read("B", "word\n")
                .node("X", "EXCLUDE", "field", "word")
                .edge("A", "X:0")
                .edge("B", "X:1")
                .write("X");
        job.run();
        assertThat(job.rows("X")).containsExactly("x");
    }

    @Test
    void itUsesOnlyWhatTheManualPromises() throws IOException {
        String manual = Files.readString(Path.of("../../docs/java-api.md"));
        String promised = manual.split("## What is promised", -1)[1].split("\n## ", -1)[0];
        Set<AccessTarget> used = new ClassFileImporter()
                .importClasses(Exclude.class, Exclude.Excluding.class).stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .map(access -> (AccessTarget) access.getTarget())
                        .filter(target -> target.getOwner().getPackageName().matches("dev\\.tenon\\.(?!example).*"))
                        .collect(Collectors.toSet());
        assertThat(used).extracting(AccessTarget::getName).contains("input", "poll", "ended", "needs");
        assertThat(used)
                .filteredOn(target -> !isPromised(target, promised))
                .extracting(AccessTarget::getFullName)
                .isEmpty();
    }

    /** The manual names a whole type as {@code `Type`}, and single members as {@code `Type.first`, `second`;}. */
    private static boolean isPromised(AccessTarget target, String promised) {
        JavaClass owner = target.getOwner().getEnclosingClass().orElse(target.getOwner());
        String type = "`" + owner.getSimpleName();
        return Pattern.compile(type + "`|" + type + "\\.([^;|]*`)?" + Pattern.quote(target.getName()) + "`")
                .matcher(promised)
                .find();
    }
}
