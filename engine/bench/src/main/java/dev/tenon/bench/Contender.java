package dev.tenon.bench;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A process that writes its result as CSV to a file. */
record Contender(List<String> command, String javaOptions, Path output) {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    static Contender tenon(Path root, String graph, Path data, Path output, String... more) {
        return new Contender(
                Stream.concat(
                                Stream.of(
                                        root.resolve("tenon").toString(),
                                        "run",
                                        root.resolve("engine/bench/jobs/" + graph + ".grf")
                                                .toString(),
                                        "-P",
                                        "DATA=" + data,
                                        "-P",
                                        "OUT=" + output),
                                Stream.of(more))
                        .toList(),
                "",
                output);
    }

    /** DuckDB's own program, from the PATH. */
    static Contender duckDb(String statement, Path output) {
        return new Contender(
                List.of("duckdb", "-c", "set autoinstall_known_extensions = false; " + statement), "", output);
    }

    static Contender polars(Path root, String job, Path data, Path output) {
        return new Contender(
                List.of(
                        "python3",
                        root.resolve("engine/bench/jobs/polars_jobs.py").toString(),
                        job,
                        data.toString(),
                        output.toString()),
                "",
                output);
    }

    static boolean hasPolars() throws IOException, InterruptedException {
        return new ProcessBuilder("sh", "-c", "python3 -c 'import polars' 2>/dev/null")
                        .start()
                        .waitFor()
                == 0;
    }

    /** A main class of the benchmark, with only its own driver on the class path. */
    static Contender java(Path root, Class<?> main, String driver, Path output, String... arguments) {
        String classPath = root.resolve("engine/bench/target/classes")
                + File.pathSeparator
                + root.resolve("engine/bench/target/lib/" + driver + ".jar");
        return new Contender(
                Stream.concat(Stream.of(JAVA, "-cp", classPath, main.getName()), Stream.of(arguments))
                        .toList(),
                "",
                output);
    }

    Contender with(String options) {
        return new Contender(command, options, output);
    }

    Measured run() throws IOException, InterruptedException {
        Files.deleteIfExists(output);
        return Measured.run(command, javaOptions);
    }

    /** The number of lines and a checksum of them, which depends on their order only if asked to. */
    List<Long> digest(boolean ordered) throws IOException {
        long count = 0;
        long sum = 0;
        try (BufferedReader lines = Files.newBufferedReader(output)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                count++;
                sum = (ordered ? 31 * sum : sum) + new SplittableRandom(line.hashCode()).nextLong();
            }
        }
        return List.of(count, sum);
    }
}
