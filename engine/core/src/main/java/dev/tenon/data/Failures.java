package dev.tenon.data;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts failures into words for users. */
public final class Failures {
    private static final int MOST_CAUSES = 10;
    private static final Pattern CLASS_NAME =
            Pattern.compile("(?<![\\w./\\\\-])(?:[a-z]\\w*+\\.){2,}+[A-Z][\\w$]*(?:Exception|Error)\\b(?::\\s*)?");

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
        if (e instanceof NotDirectoryException) {
            return "a part of its path is not a folder";
        }
        if (e instanceof DirectoryNotEmptyException) {
            return "a folder is in the way";
        }
        if (e instanceof CharacterCodingException) {
            return "the text is not valid in its charset";
        }
        if (e instanceof UnknownHostException) {
            return "the host is not known";
        }
        String reason = e instanceof FileSystemException system ? system.getReason() : detail(e);
        if (reason != null && !reason.isEmpty()) {
            return reason;
        }
        return e instanceof EOFException
                ? "it is empty or ends too soon"
                : e instanceof ConnectException
                        ? "no connection could be made"
                        : e instanceof ClosedChannelException || e instanceof InterruptedIOException
                                ? "it was closed or interrupted"
                                : "the system gave no reason";
    }

    /**
     * What a library or the JDK says of a failure, without the names of Java's classes. A wrapper often has no words of
     * its own, so its causes are asked next. Empty if none has any.
     */
    public static String detail(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .map(cause -> CLASS_NAME
                        .matcher(requireNonNullElse(cause.getMessage(), ""))
                        .replaceAll("")
                        .strip())
                .filter(words -> !words.isEmpty())
                .findFirst()
                .orElse("");
    }

    public static TenonException reading(Object file, IOException e) {
        return new TenonException("cannot read " + shown(file) + ": " + reason(e), e);
    }

    public static TenonException writing(Object file, IOException e) {
        return new TenonException("cannot write " + shown(file) + ": " + reason(e), e);
    }

    /** The message for anything that ended a run. */
    public static String message(Throwable failure) {
        if (failure instanceof TenonException known) {
            return known.getMessage();
        }
        Throwable cause = failure.getCause();
        if (cause != null
                && (failure instanceof CompletionException
                        || failure instanceof ExecutionException
                        || failure instanceof UncheckedIOException)) {
            return message(cause);
        }
        if (failure instanceof IOException e) {
            return (e instanceof FileSystemException system ? system.getFile() + ": " : "") + reason(e);
        }
        if (failure instanceof OutOfMemoryError) {
            return "ran out of memory. Give Java more (JAVA_OPTS=-Xmx8g), lower --memory, or keep less in a transform's globals";
        }
        if (failure instanceof StackOverflowError) {
            return "the input is nested too deeply";
        }
        if (failure instanceof InvalidPathException path) {
            return Values.quoted(path.getInput()) + " is not a valid path: " + path.getReason();
        }
        // The messages of these exceptions name classes and methods, which mean nothing to a user.
        boolean aboutCode = failure instanceof NullPointerException
                || failure instanceof ClassCastException
                || failure instanceof LinkageError;
        String detail = aboutCode ? "" : detail(failure);
        return "unexpected failure" + (detail.isEmpty() ? "" : ": " + detail) + "; --verbose shows where";
    }

    private static Object shown(Object file) {
        return file instanceof Path path ? PathTexts.of(path) : file;
    }
}
