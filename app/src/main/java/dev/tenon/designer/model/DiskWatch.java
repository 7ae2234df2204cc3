package dev.tenon.designer.model;

import dev.tenon.component.Level;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notices when another program changes or removes an open graph's file. */
final class DiskWatch {
    private final OpenGraph open;
    private String seen = "";
    private @Nullable Notice question;

    DiskWatch(OpenGraph open) {
        this.open = open;
    }

    void poll() {
        open.linked.poll();
        open.document
                .file()
                .ifPresent(file -> Background.inOrder(() -> stamp(file), stamp -> compare(file, stamp), message -> {}));
    }

    /** Removes the notice that asks about a changed file, once a save or a further change has made it needless. */
    void withdrawQuestion() {
        if (Objects.equals(open.notice.get(), question)) {
            open.notice.set(null);
        }
    }

    static String stamp(Path file) throws IOException {
        return Files.exists(file) ? Files.getLastModifiedTime(file) + " " + Files.size(file) : "gone";
    }

    private void compare(Path file, String stamp) {
        if (stamp.equals(seen)) {
            return;
        }
        boolean first = seen.isEmpty();
        seen = stamp;
        Background.inOrder(() -> GraphReader.read(file), onDisk -> offer(onDisk, first), message -> {
            open.document.diverge(null);
            if (!first) {
                open.report("The file on disk can no longer be read, and this version is kept: " + message);
            }
        });
    }

    private void offer(Graph onDisk, boolean first) {
        Document document = open.document;
        if (document.wasSavedAs(onDisk)) {
            return;
        }
        if (!document.isModified()) {
            document.reload(onDisk);
            open.notice.set(Notice.info(
                    document.name() + " changed on disk and was read again. Undo brings back the earlier version."));
            return;
        }
        document.diverge(onDisk);
        DiskVersion found = DiskVersion.of(onDisk);
        if (!document.isModified()) {
            document.mayReplace(found);
        }
        if (found.isSameAs(document.replaceable())) {
            withdrawQuestion();
            return;
        }
        question = new Notice(
                Level.WARNING,
                first
                        ? "Recovered unsaved changes, but " + document.name()
                                + " may have changed on disk since they were made."
                        : document.name() + " changed on disk, and you have unsaved changes here.",
                List.of(
                        new Notice.Action("Load the file", () -> document.reload(onDisk)),
                        new Notice.Action("Keep mine", () -> document.mayReplace(found))));
        open.notice.set(question);
    }
}
