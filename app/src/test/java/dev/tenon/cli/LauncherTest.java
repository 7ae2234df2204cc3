package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testfx.util.WaitForAsyncUtils;

/** The launch script, with a stand-in for Java that prints its arguments and, like some, has no base archive. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String JAVA = """
            #!/usr/bin/env bash
            for flag; do
              case $flag in
                -XX:ArchiveClassesAtExit=*) exit 1 ;;
                -XX:DumpLoadedClassList=*) echo dev/tenon/designer/shell/Rehearsal >"${flag#*=}" ;;
                -Xshare:dump) dumps=1 ;;
                -XX:SharedArchiveFile=*) [ -z "$dumps" ] || echo classes >"${flag#*=}" ;;
              esac
            done
            echo "$@"
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void install() throws IOException {
        Path java =
                Files.writeString(Files.createDirectory(folder.resolve("bin")).resolve("java"), JAVA);
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.setLastModifiedTime(java, FileTime.fromMillis(0));
        Files.setLastModifiedTime(Files.createFile(folder.resolve("tenon.jar")), FileTime.fromMillis(0));
    }

    @Test
    void theLauncherForWindowsHasTheSameFlags() throws IOException {
        // Windows has neither huge pages of this kind nor a class-data archive.
        Set<String> expected = flagsIn("tenon");
        expected.removeIf(flag -> flag.matches(".*(HugePages|Shared|Archive|ClassList|Xshare:dump|TieredStop).*"));
        assertThat(expected).hasSizeGreaterThan(20);
        assertThat(flagsIn("tenon.cmd")).containsAll(expected);
    }

    private static Set<String> flagsIn(String launcher) throws IOException {
        return Pattern.compile(
                        "-XX:[+-]\\w+|-XX:\\w+=\\d+|-X(?:mn\\d|share|log)[\\w:]*|--(?:add-modules|add-exports|enable)[\\w=./-]+|-Dsun[\\w.=]+")
                .matcher(Files.readString(Path.of("src/main/dist/bin", launcher)))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void theDesignersArchiveIsWrittenByAnotherProcess() throws Exception {
        assertThat(start(Map.of())).contains("-XX:DumpLoadedClassList=").doesNotContain("Archive");
        assertThat(start(Map.of())).contains("dev.tenon.cli.Main").doesNotContain("-Xshare:dump", "ClassList");
        WaitForAsyncUtils.waitFor(
                1,
                TimeUnit.MINUTES,
                () -> String.join(" ", folder.resolve("cache").toFile().list()).matches("designer-\\d+\\.jsa"));
        assertThat(start(Map.of())).contains("-XX:SharedArchiveFile=").doesNotContain("ClassList");
    }

    @Test
    void aRunNeedsNoArchive() throws Exception {
        assertThat(start(Map.of(), "run", "g.grf"))
                .contains("-XX:+UseParallelGC", "Main run g.grf")
                .doesNotContain("Archive");
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_OPTS, -XX:+UseG1GC",
        "JDK_JAVA_OPTIONS, -XX:+UseG1GC",
        "JAVA_TOOL_OPTIONS, -XX:+UseSerialGC",
        "_JAVA_OPTIONS, -XX:+UseZGC",
        "JDK_JAVA_OPTIONS, @flags"
    })
    void theUsersCollectorIsTheOnlyOne(String variable, String flags) throws Exception {
        assertThat(start(Map.of(variable, flags), "run", "g.grf"))
                .contains("Main run g.grf")
                .doesNotContain("UseParallelGC");
    }

    private String start(Map<String, String> variables, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("bash", "src/main/dist/bin/tenon"));
        command.addAll(List.of(arguments));
        ProcessBuilder launcher = new ProcessBuilder(command).redirectErrorStream(true);
        Map<String, String> environment = launcher.environment();
        environment.keySet().retainAll(List.of("PATH"));
        environment.putAll(Map.of(
                "JAVA_HOME", folder.toString(),
                "TENON_HOME", folder.toString(),
                "TENON_JAR", folder.resolve("tenon.jar").toString(),
                "TENON_CACHE", folder.resolve("cache").toString()));
        environment.putAll(variables);
        Process process = launcher.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
