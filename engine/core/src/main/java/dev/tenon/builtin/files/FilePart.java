package dev.tenon.builtin.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The part of a file whose rows a run gives. Positions count the bytes of its text, unpacked and in UTF-8. A reader still
 * starts at the top, so that the header, the notations and the line numbers are those of the whole file.
 *
 * @param from where the first record starts that no earlier run has read
 * @param linesBefore the lines before that place
 * @param to where the text ends for this run
 */
public record FilePart(Path path, long from, long linesBefore, long to) {
    public static FilePart whole(Path path) {
        return new FilePart(path, 0, 0, Long.MAX_VALUE);
    }

    public static List<Path> paths(List<FilePart> parts) {
        return parts.stream().map(FilePart::path).toList();
    }

    /** The text from the top of the file to the end of this part. */
    public InputStream open(Charset charset) throws IOException {
        InputStream text = FileInput.open(path, charset);
        return to == Long.MAX_VALUE
                ? text
                : BoundedInputStream.builder()
                        .setInputStream(text)
                        .setMaxCount(to)
                        .get();
    }
}
