package dev.tenon.designer.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;

/** A small join of made-up rows, which are in a temporary folder of its own. */
public record RehearsalJob(Graph graph, Path folder) {
    public static final String JOIN = "JOIN";

    /** Enough for the JVM to compile the loops that read and join. */
    private static final int ROWS = 40_000;

    private static final String FILE = "rows.csv";

    /** Writes the rows, so call it off the UI thread. */
    public static RehearsalJob write() throws IOException {
        StringBuilder rows = new StringBuilder("id,number,name,amount,day\n");
        for (int row = 0; row < ROWS; row++) {
            rows.append(row * 7 % ROWS).append(',').append(row).append(",Name ").append(row % 1009);
            rows.append(',')
                    .append(row % 997)
                    .append(".25,")
                    .append(LocalDate.ofEpochDay(row % 800))
                    .append('\n');
        }
        Path folder = Files.createTempDirectory("tenon-rehearsal");
        folder.toFile().deleteOnExit();
        folder.resolve(FILE).toFile().deleteOnExit();
        Files.writeString(folder.resolve(FILE), rows);
        try (InputStream xml =
                requireNonNull(RehearsalJob.class.getResourceAsStream("/dev/tenon/designer/rehearsal.grf"))) {
            return new RehearsalJob(GraphReader.read(new String(xml.readAllBytes(), UTF_8)), folder);
        }
    }

    /** Call it off the UI thread. */
    public boolean delete() throws IOException {
        Files.deleteIfExists(folder.resolve(FILE));
        return Files.deleteIfExists(folder);
    }
}
