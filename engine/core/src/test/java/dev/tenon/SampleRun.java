package dev.tenon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import dev.tenon.testkit.Oracle;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs a graph in a copy of its sample's folder, and compares all that it wrote with the sample's expected files. */
final class SampleRun {
    static final Path SAMPLES = Path.of("../../sample-graphs");
    private static final Path EXPECTED = Path.of("src/test/resources/expected");

    private final String name;
    private final Path sample;
    private final Path copy;
    /** Each result as text, by the name of its expected file. */
    private final Map<String, String> results = new TreeMap<>();

    /**
     * @param graph has the name of its sample's folder, but may lie elsewhere. A folder of that name beside it holds
     *     files to use in place of the sample's
     */
    SampleRun(Path graph, Path emptyFolder) throws IOException, SQLException {
        name = graph.getFileName().toString().replaceFirst("\\.grf$", "");
        sample = SAMPLES.resolve(name);
        copy = emptyFolder;
        copyFrom(sample);
        if (Files.isDirectory(graph.resolveSibling(name))) {
            copyFrom(graph.resolveSibling(name));
        }
        RunResult result = run(Files.copy(graph, copy.resolve(name + ".grf"), StandardCopyOption.REPLACE_EXISTING));
        results.put(
                "edge-counts.txt",
                result.edges().entrySet().stream().map(edge -> edge + "\n").collect(Collectors.joining()));
        for (Path file : files(copy)) {
            collect(file);
        }
    }

    private void copyFrom(Path folder) throws IOException {
        for (Path file : files(folder)) {
            if (!file.startsWith(folder.resolve("out"))) {
                Path target = copy.resolve(folder.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    static List<Path> graphs(Path root) throws IOException {
        return files(root).stream()
                .filter(file -> file.toString().endsWith(".grf"))
                .toList();
    }

    /** Never overwrites, so that a wrong result cannot become the expected one unnoticed. */
    void recordIfNew() throws IOException {
        if (!Files.exists(EXPECTED.resolve(name))) {
            Path folder = Files.createDirectories(EXPECTED.resolve(name));
            for (Map.Entry<String, String> result : results.entrySet()) {
                Files.writeString(folder.resolve(result.getKey()), result.getValue());
            }
        }
    }

    void assertGaveExpectedFiles() throws IOException {
        Path expected = EXPECTED.resolve(name);
        assertThat(expected)
                .as("the expected files; -Ddocs.update records those of a new sample")
                .isDirectory();
        assertThat(results.keySet())
                .containsExactlyInAnyOrderElementsOf(files(expected).stream()
                        .map(file -> file.getFileName().toString())
                        .toList());
        for (Map.Entry<String, String> result : results.entrySet()) {
            assertThat(result.getValue())
                    .as("%s of %s", result.getKey(), name)
                    .isEqualTo(Files.readString(expected.resolve(result.getKey())));
        }
    }

    /** The sample's folder {@code site} is served at {@code ${SERVICE}}, and the large sample is cut to a few orders. */
    private RunResult run(Path graph) throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            Path file = copy.resolve("site" + exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(Files.exists(file) ? 200 : 404, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
            }
        });
        site.start();
        try {
            Plan plan = Plan.load(
                    graph,
                    Map.of("SERVICE", "http://127.0.0.1:" + site.getAddress().getPort(), "ORDERS", "550000"));
            assertThat(plan.problems()).isEmpty();
            RunResult result = Job.await(Engine.embedded().start(plan, new RunOptions().allowsPrograms(true)));
            assertThat(result.message()).isEmpty();
            return result;
        } finally {
            site.stop(0);
        }
    }

    /** Takes a file that the run made or changed. Workbooks, Parquet files and SQLite databases are compared as text. */
    private void collect(Path file) throws IOException, SQLException {
        String fileName = file.getFileName().toString();
        Path original = sample.resolve(copy.relativize(file));
        boolean unchanged =
                !file.startsWith(copy.resolve("out")) && Files.exists(original) && Files.mismatch(original, file) < 0;
        // A state file holds the times of the files that were read.
        if (unchanged || fileName.endsWith("grf") || fileName.contains(".state")) {
            return;
        }
        if (fileName.endsWith(".xlsx")) {
            results.put(fileName + ".txt", sheets(file));
        } else if (fileName.endsWith(".parquet")) {
            try (Oracle duckDb = new Oracle()) {
                results.put(
                        fileName + ".txt",
                        String.join("\n", duckDb.rows("select columns(*)::varchar from '" + file + "'")) + "\n");
            }
        } else if (fileName.endsWith(".db")) {
            results.put(fileName + ".txt", tables(file));
        } else {
            results.put(fileName, Files.readString(file));
        }
    }

    private static String sheets(Path workbook) throws IOException {
        StringBuilder xml = new StringBuilder();
        try (ZipFile zip = new ZipFile(workbook.toFile())) {
            for (ZipEntry part : zip.stream()
                    .filter(entry -> entry.getName().startsWith("xl/worksheets/"))
                    .toList()) {
                xml.append(new String(zip.getInputStream(part).readAllBytes(), UTF_8))
                        .append('\n');
            }
        }
        return xml.toString().replace("<row ", "\n<row ");
    }

    private static String tables(Path database) throws SQLException {
        StringBuilder text = new StringBuilder();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database)) {
            for (String table :
                    Oracle.rows(connection, "select name from sqlite_master where type = 'table' order by name")) {
                text.append("-- ").append(table).append('\n');
                Oracle.rows(connection, "select * from \"" + table + "\"")
                        .forEach(row -> text.append(row).append('\n'));
            }
        }
        return text.toString();
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
