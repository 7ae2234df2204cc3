package dev.tenon.jet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members in processes of their own, one of which is killed. */
class LostMemberTest {
    @TempDir
    Path folder;

    private final List<Process> members = new ArrayList<>();

    /** A member: its own address, then any to join. It prints a line once it has started, and ends with its parent. */
    public static void main(String[] addresses) throws IOException {
        List<Endpoint> endpoints = Arrays.stream(addresses).map(Endpoint::parse).toList();
        HazelcastConfigsTest.assertStaysOnLoopback(
                HazelcastConfigs.member(endpoints.get(0), endpoints.subList(1, endpoints.size())));
        try (ClusterMember member =
                ClusterMember.start(endpoints.get(0), endpoints.subList(1, endpoints.size()), new RunOptions())) {
            System.out.println("started");
            System.in.transferTo(OutputStream.nullOutputStream());
            System.out.println(member.address() + " is leaving");
        }
    }

    @AfterEach
    void killMembers() {
        members.forEach(Process::destroyForcibly);
    }

    private void start(Endpoint... addresses) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx400m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LostMemberTest.class.getName()));
        Arrays.stream(addresses).forEach(address -> command.add(address.toString()));
        Process member = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        members.add(member);
        assertThat(member.inputReader().readLine()).isEqualTo("started");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theRunFailsClearlyAndLeavesTheOldOutput(int killed) throws IOException {
        Endpoint first = ClusterTest.freeEndpoint();
        start(first);
        start(ClusterTest.freeEndpoint(), first);
        Job job = new Job(folder)
                .on(new JetEngine())
                .file("out/F.csv", "old")
                .node(
                        "G",
                        "DATA_GENERATOR",
                        "recordsNumber",
                        "2000000000",
                        "generate",
                        "function generate(index) { $out[0].k = index; return ALL; }")
                .node("F", "FILTER", "filterExpression", "$in[0].k % 1000 == 0")
                .edge("G", "F")
                .write("F");
        job.options().cluster(first.toString());
        Run run = job.start();
        Job.until(() -> run.counts().get("F") > 10 || run.result().isDone());
        assertThat(job.log()).contains("F: runs on all members");
        members.get(killed).destroyForcibly();
        RunResult result = Job.await(run);
        assertThat(result.status()).isEqualTo(RunResult.Status.FAILED);
        assertThat(result.message()).contains("rolled back");
        assertThat(job.output("F")).isEqualTo("old");
    }
}
