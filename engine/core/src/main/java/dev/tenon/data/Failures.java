package dev.tenon.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CompletionException;

/** Puts failures into words for users. */
public final class Failures {
    private Failures() {}

    /** Why a file could not be used, without its name. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is in the way";
        }
        String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
        return reason == null ? e.getClass().getSimpleName() : reason;
    }

    public static TenonException reading(Object file, IOException e) {
        return new TenonException("cannot read " + file + ": " + reason(e), e);
    }

    public static TenonException writing(Object file, IOException e) {
        return new TenonException("cannot write " + file + ": " + reason(e), e);
    }

    /** The message for anything that ended a run. */
    public static String message(Throwable failure) {
        if (failure instanceof TenonException known) {
            return known.getMessage();
        }
        Throwable cause = failure.getCause();
        if (cause != null && (failure instanceof CompletionException || failure instanceof UncheckedIOException)) {
            return message(cause);
        }
        if (failure instanceof IOException e) {
            return (e instanceof FileSystemException system ? system.getFile() + ": " : "") + reason(e);
        }
        if (failure instanceof OutOfMemoryError) {
            return "ran out of memory. Give Java more (JAVA_OPTS=-Xmx8g), lower --memory, or keep less in a transform's globals";
        }
        return "unexpected failure: " + failure;
    }
}
