package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.Attribute;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.text.ColumnFormatter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Turns batches into CSV text, with quotes only where they are needed. Thread-safe. */
public final class CsvFormatter {
    private static final int LONGEST_DELIMITER = 8;

    private final Schema schema;
    private final String delimiter;
    private final byte[] delimiterBytes;
    private final ColumnFormatter[] formatters;
    private final boolean delimiterInNumbers;

    public CsvFormatter(Schema schema, String delimiter) {
        this.schema = schema;
        this.delimiter = delimiter;
        this.delimiterBytes = delimiter.getBytes(UTF_8);
        this.formatters = schema.fields().stream().map(ColumnFormatter::new).toArray(ColumnFormatter[]::new);
        this.delimiterInNumbers = !List.of(",", ";", "\t", "|").contains(delimiter);
    }

    static String delimiter(Settings settings, Attribute attribute) {
        String delimiter = settings.text(attribute);
        if (!delimiter.isEmpty() && !isUsableDelimiter(delimiter)) {
            throw new SettingException(
                    attribute, "it must have no quote and no line end, and at most " + LONGEST_DELIMITER + " bytes");
        }
        return delimiter;
    }

    static boolean isUsableDelimiter(String delimiter) {
        return !delimiter.isEmpty() && delimiter.getBytes(UTF_8).length <= LONGEST_DELIMITER && !hasSpecial(delimiter);
    }

    static String quoteIfNeeded(String text, String delimiter) {
        return text.indexOf(delimiter.charAt(0)) >= 0 || hasSpecial(text)
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }

    private static boolean hasSpecial(String text) {
        return text.indexOf('"') >= 0 || text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
    }

    public String header() {
        return schema.names().stream()
                .map(name -> quoteIfNeeded(name, delimiter))
                .collect(Collectors.joining(delimiter, "", "\n"));
    }

    /** The rows' text, from the start of the buffer to its limit. */
    public ByteBuffer format(Batch batch) {
        int rows = batch.size();
        BytesColumn[] texts = new BytesColumn[formatters.length];
        for (int i = 0; i < texts.length; i++) {
            BytesColumn text = formatters[i].format(batch.column(i));
            texts[i] = (formatters[i].isFreeText() || delimiterInNumbers)
                            && mayNeedQuotes(text.bytes(), text.start(0), text.start(rows))
                    ? quoted(text)
                    : text;
        }
        long size = (long) rows * (texts.length * delimiterBytes.length + 3) + 2 * Bytes.SLACK;
        for (BytesColumn text : texts) {
            size += text.start(rows) - text.start(0);
        }
        byte[] out = new byte[Bytes.arraySize(size)];
        return ByteBuffer.wrap(out, 0, interleave(texts, rows, out));
    }

    private int interleave(BytesColumn[] texts, int rows, byte[] out) {
        long separator = Bytes.word(Arrays.copyOf(delimiterBytes, 8), 0);
        int separatorLength = delimiterBytes.length;
        int at = 0;
        for (int row = 0; row < rows; row++) {
            int start = at;
            for (BytesColumn text : texts) {
                int[] offsets = text.offsets();
                int length = offsets[row + 1] - offsets[row];
                Bytes.copyLonger(text.bytes(), offsets[row], out, at, length);
                Bytes.putWord(out, at + length, separator);
                at += length + separatorLength;
            }
            // A row of nulls would be only separators, which a reader skips as blank. So its first cell is written as
            // "".
            if (at - start == texts.length * separatorLength) {
                System.arraycopy(out, start, out, start + 2, at - start);
                out[start] = '"';
                out[start + 1] = '"';
                at += 2;
            }
            at -= separatorLength;
            out[at++] = '\n';
        }
        return at;
    }

    private boolean mayNeedQuotes(byte[] bytes, int from, int to) {
        long pattern = ByteSearch.repeated(delimiterBytes[0]);
        long found = 0;
        int at = from;
        for (; at + 8 <= to; at += 8) {
            long word = Bytes.word(bytes, at);
            found |= ByteSearch.matches(word, pattern)
                    | ByteSearch.matches(word, ByteSearch.ONES * '"')
                    | ByteSearch.controls(word);
        }
        return found != 0 || needsQuotes(bytes, at, to);
    }

    private boolean needsQuotes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == delimiterBytes[0] || bytes[at] == '"' || ByteSearch.isLineEnd(bytes[at])) {
                return true;
            }
        }
        return false;
    }

    private BytesColumn quoted(BytesColumn text) {
        int rows = text.size();
        byte[] in = text.bytes();
        byte[] out = new byte[Bytes.arraySize(2L * (text.start(rows) - text.start(0) + rows) + Bytes.SLACK)];
        int[] offsets = new int[rows + 1];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            int from = text.start(row);
            int to = text.end(row);
            if (needsQuotes(in, from, to)) {
                out[at++] = '"';
                for (int i = from; i < to; i++) {
                    out[at] = in[i];
                    out[at + 1] = '"';
                    at += in[i] == '"' ? 2 : 1;
                }
                out[at++] = '"';
            } else {
                Bytes.copy(in, from, out, at, to - from);
                at += to - from;
            }
            offsets[row + 1] = at;
        }
        return new BytesColumn(rows, out, offsets, text.nulls());
    }
}
