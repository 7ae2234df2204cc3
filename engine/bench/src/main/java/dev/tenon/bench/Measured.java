package dev.tenon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The wall time and peak resident memory of one whole process. */
record Measured(double seconds, long mebibytes) {
    /** Needs GNU time. Fails unless the process succeeds. */
    static Measured run(List<String> command, String javaOptions) throws IOException, InterruptedException {
        Path peak = Files.createTempFile("tenon-bench", ".txt");
        try {
            ProcessBuilder builder = new ProcessBuilder(
                            Stream.concat(Stream.of("time", "-f", "%M", "-o", peak.toString()), command.stream())
                                    .toList())
                    .redirectErrorStream(true);
            builder.environment().put("JAVA_OPTS", javaOptions);
            long start = System.nanoTime();
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException(command + " failed: " + output);
            }
            return new Measured(
                    (System.nanoTime() - start) / 1e9,
                    Long.parseLong(Files.readString(peak).strip()) / 1024);
        } finally {
            Files.delete(peak);
        }
    }

    static Measured median(List<Measured> runs) {
        return new Measured(
                runs.stream().map(Measured::seconds).sorted().toList().get(runs.size() / 2),
                runs.stream().map(Measured::mebibytes).sorted().toList().get(runs.size() / 2));
    }
}
