package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.state.StateFile;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.FileVersion;
import dev.tenon.data.Globs;
import dev.tenon.data.PathTexts;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which files a reader's settings name, and whether it remembers them from run to run. */
public final class InputFiles {
    public static final Attribute STATE_FILE = Attribute.of(
                    "incrementalFile",
                    "Remember what was read in",
                    Attribute.Kind.OUTPUT_FILE,
                    "To read only new files and new lines, name a file such as orders.state. It is saved when the whole run succeeds; delete it to read everything again.")
            .with(Attribute.Trait.KEEPS_STATE)
            .with(Attribute.Trait.KEEPS_FIELDS);

    public static final Attribute STATE_KEY = Attribute.of(
                    "incrementalKey",
                    "Remember it under",
                    Attribute.Kind.TEXT,
                    "If several readers share one incrementalFile, give each a name of its own here.")
            .advanced()
            .with(Attribute.Trait.KEEPS_FIELDS);

    public static final Attribute ALLOW_NONE = Attribute.flag(
                    "allowNoFiles",
                    "Allow no files",
                    false,
                    "Switch it on if the run should succeed, with no rows, when there is no such file.")
            .with(Attribute.Trait.KEEPS_FIELDS);

    private final List<Path> paths;
    private final Path projectFolder;
    private final boolean standardInput;
    private final boolean allowsNone;
    private final boolean infersFields;
    private final @Nullable Path state;
    private final String key;
    private final Charset charset;
    private final Function<Path, Growth> growth;

    /** @param names the paths and globs that {@code fileURL} lists */
    public InputFiles(Binder binder, List<String> names, Charset charset, Function<Path, Growth> growth) {
        Settings settings = binder.settings();
        this.standardInput = settings.isStandardStream(FileAttributes.INPUT);
        this.paths = standardInput
                ? List.of()
                : names.stream().map(binder.project()::resolve).toList();
        this.projectFolder = binder.project().folder();
        this.allowsNone = settings.flag(ALLOW_NONE);
        this.infersFields = binder.declaredOutput(0).isEmpty();
        this.state = settings.text(STATE_FILE).isEmpty() ? null : settings.path(STATE_FILE);
        this.key = settings.text(STATE_KEY);
        this.charset = charset;
        this.growth = growth;
        if (standardInput && state != null) {
            throw new SettingException(STATE_FILE, "standard input has no earlier part to remember");
        }
        if (state == null && !key.isEmpty()) {
            binder.report(
                    Level.WARNING, STATE_KEY, "it is ignored without incrementalFile, so every run reads everything");
        }
    }

    /** For a format of text. */
    public static InputFiles ofText(Binder binder, Function<Path, Growth> growth) {
        Settings settings = binder.settings();
        return new InputFiles(
                binder, List.of(settings.text(FileAttributes.INPUT)), settings.charset(FileAttributes.CHARSET), growth);
    }

    /** For a format that cannot grow. */
    public static InputFiles ofBytes(Binder binder) {
        return new InputFiles(
                binder, List.of(binder.settings().text(FileAttributes.INPUT)), UTF_8, file -> Growth.NONE);
    }

    public boolean isIncremental() {
        return state != null;
    }

    /** Whether the members of a cluster can each read a share. A state file and standard input belong to one process. */
    public boolean canBeShared() {
        return state == null && !standardInput;
    }

    /** The first path or glob, for messages and for the size of the input. */
    public Path named() {
        return paths.isEmpty() ? Path.of("-") : paths.get(0);
    }

    /** Warns of each path that has no file now, and that no earlier phase writes. */
    public void warnOfMissing(Binder binder) {
        for (Path path : paths) {
            if (!binder.isWrittenEarlier(path) && !allowsNone && existing(path).isEmpty()) {
                binder.report(Level.WARNING, FileAttributes.INPUT, "there is no file " + PathTexts.of(path));
            }
        }
    }

    /**
     * Lists the files of this run. For a reader with a state file, that passes over all files that are new or changed.
     *
     * @param fields those that the files hold
     */
    public FileQueue open(Schema fields, OperatorContext context) {
        for (Path path : allowsNone ? paths : List.<Path>of()) {
            Path folder = path.getParent();
            if (folder != null && !Globs.isGlob(folder) && !Files.isDirectory(folder)) {
                context.log(Level.WARNING, "there is no folder " + folder + ", so nothing is read from it");
            }
        }
        if (state == null) {
            return new FileQueue(
                    requireFields(fields, list()).stream().map(FilePart::whole).toList(), null, context);
        }
        StateFile saved = StateFile.of(state, context);
        saved.claim(key);
        FilesRead earlier = earlier(saved);
        List<Path> files = requireFields(fields, list());
        NewParts news =
                new NewParts(this, files, earlier, text -> context.log(Level.WARNING, text), context::checkCancelled);
        saved.put(
                key,
                new FilesRead(
                        news.marks(),
                        infersFields
                                ? fields.fields().stream()
                                        .map(FilesRead.SavedField::of)
                                        .toList()
                                : List.of()));
        return new FileQueue(
                files.stream()
                        .map(news::of)
                        .filter(part -> part.from() < part.to())
                        .toList(),
                news,
                context);
    }

    /** The files as they are now. Fails if a glob has none, unless that is allowed. */
    List<Path> list() {
        if (standardInput) {
            return List.of(StandardInput.file());
        }
        Stream<Path> files = paths.stream().flatMap(path -> (allowsNone ? existing(path) : required(path)).stream());
        if (state == null) {
            return files.toList();
        }
        Object stateFile = FileIdentity.of(state);
        return files.distinct()
                .filter(file -> !FileIdentity.of(file).equals(stateFile))
                .toList();
    }

    /** What to infer fields from: also the rows that were read before, but no line that is left for the next run. */
    List<FilePart> evidence(List<Path> files) {
        if (state == null) {
            return files.stream().map(FilePart::whole).toList();
        }
        NewParts news = new NewParts(this, files, earlier(StateFile.peek(state)), warning -> {}, () -> {});
        List<FilePart> parts = files.stream()
                .map(file -> growth(file) == Growth.NONE ? FilePart.whole(file) : news.of(file))
                .filter(part -> part.to() > 0)
                .toList();
        return parts.isEmpty() ? files.stream().map(FilePart::whole).toList() : parts;
    }

    /** A text that changes whenever {@link #evidence} may change although the files do not. */
    String evidenceVersion(List<Path> files) {
        return state == null
                ? ""
                : FileVersion.of(state) + " "
                        + files.stream()
                                .map(FileVersion::of)
                                .filter(NewParts::isFresh)
                                .count();
    }

    /** The fields that the last successful run inferred. */
    Optional<Schema> rememberedFields() {
        return state == null ? Optional.empty() : earlier(StateFile.peek(state)).schema("Remembered");
    }

    boolean isStandardInput() {
        return standardInput;
    }

    Charset charset() {
        return charset;
    }

    Growth growth(Path file) {
        return growth.apply(file);
    }

    /** A file's name in the state file. It stays the same if the project's folder is moved, also to another system. */
    String nameOf(Path file) {
        return (file.startsWith(projectFolder) ? projectFolder.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
    }

    Path fileOf(String name) {
        return projectFolder.resolve(name);
    }

    private FilesRead earlier(StateFile saved) {
        return saved.get(key, FilesRead.class).orElse(FilesRead.NOTHING);
    }

    private static List<Path> requireFields(Schema fields, List<Path> files) {
        if (fields.equals(Schema.NO_FILES) && !files.isEmpty()) {
            throw new TenonException(files.get(0) + " arrived while the run was starting; run again");
        }
        return files;
    }

    private static List<Path> existing(Path path) {
        return Globs.files(path).stream().filter(file -> !Files.notExists(file)).toList();
    }

    private static List<Path> required(Path path) {
        List<Path> files = Globs.files(path);
        if (files.isEmpty()) {
            throw new TenonException("no file matches " + path + "; if that may happen, set allowNoFiles=\"true\"");
        }
        return files;
    }
}
