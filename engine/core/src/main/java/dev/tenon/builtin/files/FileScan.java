package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * What one pass over the start of a file finds.
 *
 * @param all everything that was scanned
 * @param wholeLines the same without a last line that has no line end
 * @param following the two bytes after what was scanned, or fewer at the end of the file, each as a character
 */
record FileScan(Prefix all, Prefix wholeLines, String following) {
    private static final int BUFFER = 1 << 16;

    /**
     * The first bytes of a file.
     *
     * @param lineFeeds how many of them are line feeds
     * @param last the last of them; a line feed if there is none
     */
    record Prefix(long length, String sha256, long lineFeeds, byte last) {
        /** A last line counts also without its line feed. */
        long lines() {
            return lineFeeds + (last == '\n' ? 0 : 1);
        }
    }

    /** @param check called now and then, so that it can end a cancelled run */
    static FileScan of(InputStream in, long limit, Growth growth, Runnable check) throws IOException {
        Sum sum = new Sum();
        Prefix wholeLines = sum.prefix();
        byte[] buffer = new byte[BUFFER];
        for (int count; (count = in.readNBytes(buffer, 0, (int) Math.min(BUFFER, limit - sum.length))) > 0; ) {
            check.run();
            int end = count;
            while (end > 0 && !growth.endsLine(buffer[end - 1])) {
                end--;
            }
            if (end > 0) {
                sum.add(buffer, 0, end);
                wholeLines = sum.prefix();
            }
            sum.add(buffer, end, count);
        }
        byte[] following = in.readNBytes(sum.length == limit ? 2 : 0);
        return new FileScan(sum.prefix(), wholeLines, new String(following, ISO_8859_1));
    }

    /** How many of the following bytes complete the line end of the last line, or -1 if that line itself goes on. */
    int restOfLineEnd() {
        if (all.last == '\n' || following.isEmpty()) {
            return 0;
        }
        if (all.last == '\r') {
            return following.startsWith("\n") ? 1 : 0;
        }
        return following.equals("\r\n") ? 2 : following.startsWith("\n") || following.startsWith("\r") ? 1 : -1;
    }

    private static final class Sum {
        private final MessageDigest digest;
        private long length;
        private long lineFeeds;
        private byte last = '\n';

        Sum() {
            try {
                digest = MessageDigest.getInstance("SHA-256");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every Java has SHA-256", e);
            }
        }

        void add(byte[] bytes, int from, int to) {
            digest.update(bytes, from, to - from);
            length += to - from;
            for (int at = from; at < to; at++) {
                lineFeeds += bytes[at] == '\n' ? 1 : 0;
            }
            last = to > from ? bytes[to - 1] : last;
        }

        Prefix prefix() {
            try {
                return new Prefix(
                        length, HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest()), lineFeeds, last);
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException("this Java cannot copy a SHA-256 sum", e);
            }
        }
    }
}
