package dev.tenon.designer.model;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is remembered between starts. A damaged or missing file gives the defaults. */
public final class Preferences {
    private static final String FILE = "designer.properties";
    private static final int RECENT = 8;

    private final Path folder;
    private final Properties values = new Properties();

    /** Reads the file, so call it off the UI thread. */
    public Preferences(Path folder) {
        this.folder = folder;
        try (InputStream saved = Files.newInputStream(folder.resolve(FILE))) {
            values.load(saved);
        } catch (IOException | IllegalArgumentException unreadable) {
            values.clear();
        }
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
        return values.getProperty(name, absent);
    }

    public boolean flag(String name, boolean absent) {
        return Boolean.parseBoolean(text(name, String.valueOf(absent)));
    }

    /** A size in pixels. */
    public double number(String name, double absent) {
        String text = text(name, "");
        return text.matches("\\d{1,5}(\\.\\d+)?") ? Double.parseDouble(text) : absent;
    }

    /** Settings that cannot be written still hold until the window closes, so the user is not interrupted. */
    public void put(String name, Object value) {
        values.setProperty(name, value.toString());
        Background.inOrder(this::write, written -> {}, message -> {});
    }

    public List<Path> recentFiles() {
        return text("recent", "").lines().map(Path::of).toList();
    }

    void addRecent(Path file) {
        put(
                "recent",
                Stream.concat(Stream.of(file), recentFiles().stream())
                        .distinct()
                        .limit(RECENT)
                        .map(Path::toString)
                        .collect(Collectors.joining("\n")));
    }

    private Path write() throws IOException {
        Path file = Files.createDirectories(folder).resolve(FILE);
        try (OutputStream out = Files.newOutputStream(file)) {
            values.store(out, null);
        }
        return file;
    }
}
