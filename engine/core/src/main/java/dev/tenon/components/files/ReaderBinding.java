package dev.tenon.components.files;

import dev.tenon.component.Binder;
import dev.tenon.component.DataFault;
import dev.tenon.component.Deferred;
import dev.tenon.component.Level;
import dev.tenon.component.SettingException;
import dev.tenon.data.Failures;
import dev.tenon.data.Globs;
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

/** The part of binding that every file reader shares: where its fields come from. */
public final class ReaderBinding {
    private static final int REMEMBERED = 64;
    /** The designer checks the graph after every edit, and inference reads the whole file. */
    private static final Map<String, Inferred> CACHE = new LinkedHashMap<>(16, 0.75f, true);

    /** Reads files for their fields. */
    @FunctionalInterface
    public interface Inference {
        Schema infer(List<Path> files, Consumer<String> warning);
    }

    private record Inferred(Schema schema, List<String> warnings) {}

    private ReaderBinding() {}

    /** The metadata on output 0, else what the files show. */
    public static Schema schema(Binder binder, Inference inference) {
        Path path = binder.settings().path(FileAttributes.INPUT);
        boolean writtenEarlier = binder.isWrittenEarlier(path);
        Optional<Schema> declared = binder.declaredOutput(0);
        if (declared.isPresent()) {
            if (!writtenEarlier && Globs.files(path).stream().noneMatch(Files::exists)) {
                binder.report(Level.WARNING, FileAttributes.INPUT, "there is no file " + path);
            }
            return declared.get();
        }
        if (writtenEarlier) {
            throw new Deferred("an earlier phase writes " + path);
        }
        try {
            Inferred inferred = infer(binder, Globs.existingFiles(path), inference);
            inferred.warnings.forEach(warning -> binder.report(Level.WARNING, warning));
            return inferred.schema;
        } catch (TenonException e) {
            throw new DataFault(e);
        }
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
        return follow;
    }

    private static Inferred infer(Binder binder, List<Path> files, Inference inference) {
        StringBuilder key = new StringBuilder();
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
            Inferred known = CACHE.get(key.toString());
            if (known != null) {
                return known;
            }
        }
        List<String> warnings = new ArrayList<>();
        Inferred inferred = new Inferred(inference.infer(files, warnings::add), warnings);
        synchronized (CACHE) {
            CACHE.put(key.toString(), inferred);
            if (CACHE.size() > REMEMBERED) {
                CACHE.remove(CACHE.keySet().iterator().next());
            }
        }
        return inferred;
    }
}
