package dev.tenon.builtin.files;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Binder;
import dev.tenon.component.DataFault;
import dev.tenon.component.Deferred;
import dev.tenon.component.Inspection;
import dev.tenon.component.Level;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Doubt;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Globs;
import dev.tenon.data.PathTexts;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The part of binding that every file reader shares: where its fields come from. */
public final class ReaderBinding {
    private static final int REMEMBERED = 64;
    /**
     * The schemas that were inferred lately. Inference reads the whole file, and the designer checks the graph after
     * every edit.
     */
    private static final Map<String, Known> CACHE = new LinkedHashMap<>(16, 0.75f, true);

    /** Reads files for their fields. */
    @FunctionalInterface
    public interface Inference {
        Schema infer(List<FilePart> files, Consumer<String> warning);
    }

    /** Looks at the top of one file. */
    @FunctionalInterface
    public interface Inspector {
        Inspection inspect(Path file) throws IOException;
    }

    private record Known(Schema schema, List<String> warnings) {}

    private ReaderBinding() {}

    /** The metadata on output 0, else what the files show. */
    public static Schema schema(Binder binder, InputFiles input, Inference inference) {
        Optional<Schema> declared = binder.declaredOutput(0);
        if (declared.isPresent()) {
            input.warnOfMissing(binder);
            return declared.get();
        }
        if (input.isStandardInput() ? !binder.isRunStarting() : binder.isWrittenEarlier(input.named())) {
            throw new Deferred(
                    input.isStandardInput()
                            ? "standard input is read when the run starts"
                            : "an earlier phase writes " + PathTexts.of(input.named()));
        }
        List<Path> files = asDataFault(input::list);
        if (files.isEmpty()) {
            return asDataFault(input::rememberedFields).orElseGet(() -> noFields(binder, input));
        }
        return asDataFault(() -> {
            Known inferred = infer(binder, input, files, inference);
            inferred.warnings.forEach(warning -> binder.report(Level.WARNING, warning));
            for (Field field : inferred.schema.fields()) {
                Doubt.of(field)
                        .filter(doubt ->
                                doubt.kind() == Doubt.Kind.DECIMAL_SEPARATOR || doubt.kind() == Doubt.Kind.DATE_ORDER)
                        .ifPresent(doubt -> binder.report(Level.WARNING, doubt.explain(field)));
            }
            return inferred.schema;
        });
    }

    /** The schema of a reader that has nothing to infer from. The plan skips the nodes that it feeds. */
    private static Schema noFields(Binder binder, InputFiles input) {
        if (!binder.isRunStarting()) {
            throw new Deferred("no file matches " + input.named() + " yet");
        }
        binder.report(
                Level.WARNING,
                "no file matches " + input.named()
                        + ", so there are no fields; give the edge metadata to have them on such a night too");
        return Schema.NO_FILES;
    }

    private static <T> T asDataFault(Supplier<T> look) {
        try {
            return look.get();
        } catch (TenonException e) {
            throw new DataFault(e);
        }
    }

    /**
     * What the reader's form shows: the format detected in the first file, and the open questions about its fields. A
     * pipe is not opened, since that would consume its data.
     */
    public static Supplier<Inspection> inspection(Binder binder, Schema schema, Inspector inspector) {
        Settings settings = binder.settings();
        return () -> {
            List<Question> questions = new ArrayList<>(FieldQuestions.of(schema, settings));
            Path file = Globs.files(settings.path(FileAttributes.INPUT)).stream()
                    .findFirst()
                    .filter(Files::isRegularFile)
                    .orElse(null);
            try {
                Inspection top = file == null ? Inspection.NOTHING : inspector.inspect(file);
                questions.addAll(0, top.questions());
                return new Inspection(top.taken(), questions);
            } catch (IOException e) {
                throw Failures.reading(requireNonNull(file), e);
            }
        };
    }

    /** A text field for each cell of a header. */
    public static Schema textFields(Path file, List<String> header) {
        return Schema.of(
                recordName(file),
                Headers.names(header).stream()
                        .map(name -> Field.of(name, FieldType.STRING))
                        .toList());
    }

    /** A record name for the fields of this file. */
    public static String recordName(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\..*", "");
    }

    /** Whether the reader follows its file, which must then be one plain file. */
    public static boolean follows(Binder binder) {
        Path path = binder.settings().path(FileAttributes.INPUT);
        boolean follow = binder.settings().flag(FileAttributes.FOLLOW);
        if (follow && (Globs.isGlob(path) || FileInput.isCompressed(path))) {
            throw new SettingException(FileAttributes.FOLLOW, "only one uncompressed file can be followed");
        }
        if (follow && binder.settings().isStandardStream(FileAttributes.INPUT)) {
            throw new SettingException(
                    FileAttributes.FOLLOW, "standard input is read to its end, and cannot be followed");
        }
        if (follow
                && (!binder.settings().text(InputFiles.STATE_FILE).isEmpty()
                        || binder.settings().flag(InputFiles.ALLOW_NONE))) {
            throw new SettingException(
                    FileAttributes.FOLLOW, "it cannot be combined with incrementalFile or allowNoFiles");
        }
        if (follow && TableShape.footerRows(binder.settings()) > 0) {
            throw new SettingException(TableShape.FOOTER_ROWS, "a file that is followed has no last row");
        }
        return follow;
    }

    private static Known infer(Binder binder, InputFiles input, List<Path> files, Inference inference) {
        StringBuilder key = new StringBuilder(input.evidenceVersion(files));
        binder.node()
                .settings()
                .forEach((name, value) -> key.append(
                        name.startsWith("gui")
                                ? ""
                                : name + "=" + binder.project().expandCode(value) + "\n"));
        for (Path file : files) {
            try {
                BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
                if (state.isOther()) {
                    throw new TenonException(file + " can be read only once, so give the edge metadata");
                }
                key.append(file)
                        .append(' ')
                        .append(state.size())
                        .append(' ')
                        .append(state.lastModifiedTime().to(TimeUnit.NANOSECONDS));
            } catch (IOException e) {
                throw Failures.reading(file, e);
            }
        }
        synchronized (CACHE) {
            Known known = CACHE.get(key.toString());
            if (known != null) {
                return known;
            }
        }
        List<String> warnings = new ArrayList<>();
        Known inferred = new Known(inference.infer(input.evidence(files), warnings::add), warnings);
        synchronized (CACHE) {
            CACHE.put(key.toString(), inferred);
            if (CACHE.size() > REMEMBERED) {
                CACHE.remove(CACHE.keySet().iterator().next());
            }
        }
        return inferred;
    }
}
