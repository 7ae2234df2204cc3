package dev.tenon.builtin.files;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Transfer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The files that one run of a reader has yet to open. */
public final class FileQueue {
    private final Queue<FilePart> parts;
    private final @Nullable NewParts news;
    private final OperatorContext context;

    /** @param news null if the reader has no state file */
    FileQueue(List<FilePart> parts, @Nullable NewParts news, OperatorContext context) {
        this.parts = new ArrayDeque<>(parts);
        this.news = news;
        this.context = context;
    }

    /** Null after the last. */
    public @Nullable FilePart next() {
        return parts.poll();
    }

    /** Call it when all the rows of a file have been sent on. */
    public void finished(Path file, long rows) {
        if (news != null) {
            news.requireAsMarked(file);
        }
        context.transferred(Transfer.read(file, rows));
    }
}
