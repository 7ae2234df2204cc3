package dev.tenon.designer.model;

import dev.tenon.component.Level;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Notices when another program changes or removes an open graph's file. */
final class DiskWatch {
    private final OpenGraph open;
    private String seen = "";

    DiskWatch(OpenGraph open) {
        this.open = open;
    }

    void poll() {
        open.document
                .file()
                .ifPresent(file -> Background.inOrder(() -> stamp(file), stamp -> compare(file, stamp), message -> {}));
    }

    private static String stamp(Path file) throws IOException {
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
        if (!first) {
            open.notice.set(new Notice(
                    Level.WARNING,
                    document.name() + " changed on disk, and you have unsaved changes here.",
                    List.of(
                            new Notice.Action("Load the file", () -> document.reload(onDisk)),
                            new Notice.Action("Keep mine", () -> {}))));
        }
    }
}
