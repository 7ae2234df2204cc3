package dev.tenon.designer.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What is remembered between starts. A damaged or missing file gives the defaults. */
public final class Preferences {
    private static final int RECENT = 8;

    private final Path folder;
    private final ObjectMapper json = new ObjectMapper();
    private final ObjectNode values;

    /** Reads the file, so call it off the UI thread. */
    public Preferences(Path folder) {
        this.folder = folder;
        this.values = read();
    }

    /** The {@code tenon.config} property, else the place where this system keeps settings. */
    public static Path defaultFolder() {
        String chosen = System.getProperty("tenon.config");
        if (chosen != null) {
            return Path.of(chosen);
        }
        String base =
                requireNonNullElse(System.getenv("APPDATA"), requireNonNullElse(System.getenv("XDG_CONFIG_HOME"), ""));
        return base.isEmpty() ? Path.of(System.getProperty("user.home"), ".config", "tenon") : Path.of(base, "tenon");
    }

    public Path folder() {
        return folder;
    }

    public String text(String name, String absent) {
        return values.path(name).asText(absent);
    }

    public double number(String name, double absent) {
        return values.path(name).asDouble(absent);
    }

    public void put(String name, Object value) {
        values.set(name, json.valueToTree(value));
        String text = values.toPrettyString();
        // Settings that cannot be written still hold until the window closes, which is no reason to interrupt the user.
        Background.inOrder(
                () -> Files.writeString(Files.createDirectories(folder).resolve("designer.json"), text),
                path -> {},
                message -> {});
    }

    public List<Path> recentFiles() {
        List<Path> files = new ArrayList<>();
        values.path("recent").forEach(file -> files.add(Path.of(file.asText())));
        return files;
    }

    void addRecent(Path file) {
        put(
                "recent",
                Stream.concat(Stream.of(file), recentFiles().stream())
                        .distinct()
                        .limit(RECENT)
                        .map(Path::toString)
                        .toList());
    }

    private ObjectNode read() {
        try {
            return json.readTree(folder.resolve("designer.json").toFile()) instanceof ObjectNode saved
                    ? saved
                    : json.createObjectNode();
        } catch (IOException unreadable) {
            return json.createObjectNode();
        }
    }
}
