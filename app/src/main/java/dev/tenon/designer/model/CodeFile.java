package dev.tenon.designer.model;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Failures;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file of code as it was read. Read and write it off the UI thread.
 *
 * @param stored its characters; empty if there is no such file yet
 */
public record CodeFile(Path path, Charset charset, String stored) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** @throws TenonException if the setting names something that cannot be read as code */
    static CodeFile read(GraphNode node, Attribute file, Project project) {
        Settings settings = Catalog.installed().settings(node, project);
        Path path = settings.path(file);
        Charset charset = settings.charset(Transforms.CHARSET);
        try {
            if (!Files.exists(path)) {
                return new CodeFile(path, charset, "");
            }
            if (!Files.isRegularFile(path) || Files.size(path) > 4_000_000) {
                throw new TenonException(path + " is not a file of code, or is too large for one");
            }
            return new CodeFile(path, charset, Files.readString(path, charset));
        } catch (IOException e) {
            throw Failures.reading(path, e);
        }
    }

    /** As an editor has it: without a byte-order mark, and with plain line feeds. */
    public String text() {
        return stored.substring(stored.startsWith(BYTE_ORDER_MARK) ? 1 : 0).replace("\r\n", "\n");
    }

    /** Whether the file still has the text from which the draft began, or already has the draft's. */
    public boolean isBaseOf(CodeDraft draft) {
        return CodeDraft.fingerprint(text()).equals(draft.base()) || text().equals(draft.text());
    }

    /** Replaces the file, and keeps its encoding, its byte-order mark and its kind of line end. */
    CodeFile write(String text) {
        String next = (stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "")
                + (stored.contains("\r\n") ? text.replace("\n", "\r\n") : text);
        if (!charset.newEncoder().canEncode(next)) {
            throw new TenonException("the code for " + path + " has a character that " + charset + " lacks");
        }
        StagedFile.replace(path, next.getBytes(charset));
        return new CodeFile(path, charset, next);
    }
}
