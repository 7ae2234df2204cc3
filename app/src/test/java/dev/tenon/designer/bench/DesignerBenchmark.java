package dev.tenon.designer.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Measures the designer on a real display; {@code app/benchmark} runs it. The arguments are a graph, its join's id,
 * and perhaps {@code window} or {@code rows} for only that half.
 * Each window is a new process with this one's JVM flags and a class-data archive, as the launcher gives the designer
 * from its second start on.
 */
public final class DesignerBenchmark {
    private static final int STARTS = 11;
    private static final int SESSIONS = 5;
    private static final String SMALL_HEAP = "-Xmx512m";

    private final Path scratch;
    private final Map<String, List<Double>> millis = new LinkedHashMap<>();

    private DesignerBenchmark(Path scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] args) throws Exception {
        DesignerBenchmark benchmark = new DesignerBenchmark(Files.createTempDirectory("tenon-designer-benchmark"));
        // The first start records the archive, and has seen no graph.
        benchmark.output("designer", WindowSession.class, WindowSession.Part.IDLE.name());
        List<String> parts = args.length > 2 ? List.of(args[2]) : List.of("window", "rows");
        if (parts.contains("window")) {
            benchmark.measure(args[0], args[1]);
        }
        if (parts.contains("rows")) {
            benchmark.measureRows(args[0], args[1]);
        }
        benchmark.millis.forEach(DesignerBenchmark::print);
    }

    private void measure(String graph, String join) throws Exception {
        output("empty", FirstFrame.class, "empty");
        for (int round = 0; round < STARTS; round++) {
            for (String window : List.of("empty", "designer")) {
                long started = System.currentTimeMillis();
                long shown =
                        Long.parseLong(output(window, FirstFrame.class, window).get(0));
                note("start-up, " + window, shown - started);
            }
        }
        for (int round = 0; round < SESSIONS; round++) {
            session(WindowSession.Part.PREVIEW, graph, join);
            session(WindowSession.Part.PREVIEW_AT_ONCE, graph, join);
        }
        session(WindowSession.Part.RUN_AND_DRAG, graph, join);
    }

    /** A headless run and a window in turn, both with a heap of 512 MB. */
    private void measureRows(String graph, String join) throws Exception {
        for (int round = 0; round < SESSIONS; round++) {
            ProcessBuilder headless =
                    new ProcessBuilder(System.getProperty("tenon.launcher"), "run", graph).inheritIO();
            headless.environment().put("JAVA_OPTS", SMALL_HEAP);
            long started = System.nanoTime();
            if (headless.start().waitFor() != 0) {
                throw new IllegalStateException("the headless run failed");
            }
            note("headless run, as a whole process", (System.nanoTime() - started) / 1e6);
            session(WindowSession.Part.EVERY_ROW, graph, join);
        }
    }

    private void session(WindowSession.Part part, String graph, String join) throws Exception {
        for (String line : output("designer", WindowSession.class, part.name(), graph, join)) {
            int tab = line.indexOf('\t');
            note(line.substring(0, tab), Double.parseDouble(line.substring(tab + 1)));
        }
    }

    private List<String> output(String window, Class<?> main, String... args) throws IOException, InterruptedException {
        Path archive = scratch.resolve(window + ".jsa");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        if (List.of(args).contains(WindowSession.Part.EVERY_ROW.name())) {
            command.add(SMALL_HEAP);
        }
        command.addAll(List.of(
                (Files.exists(archive) ? "-XX:SharedArchiveFile=" : "-XX:ArchiveClassesAtExit=") + archive,
                "-Dtenon.config=" + Files.createTempDirectory(scratch, "settings"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(args));
        Path errors = scratch.resolve("errors.txt");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        List<String> lines = process.inputReader().lines().toList();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(Files.readString(errors));
        }
        return lines;
    }

    private void note(String what, double time) {
        millis.computeIfAbsent(what, any -> new ArrayList<>()).add(time);
    }

    private static void print(String what, List<Double> millis) {
        List<Double> sorted = millis.stream().sorted().toList();
        System.out.printf(
                Locale.ROOT,
                "%-58s median %7.1f ms   95%% %7.1f ms   most %7.1f ms   n=%d%n",
                what,
                sorted.get(sorted.size() / 2),
                sorted.get(sorted.size() * 95 / 100),
                sorted.get(sorted.size() - 1),
                sorted.size());
    }
}
