package dev.tenon.builtin.db.dialect;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.FieldType;
import dev.tenon.data.text.ColumnFormatter;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows into PostgreSQL with COPY, in its text format. This is the only class that loads the driver's own API. */
final class PostgresCopy implements Load {
    private static final byte[] NULL = {'\\', 'N'};

    private final Connection connection;
    private final Target target;
    private final List<ColumnFormatter> formatters;

    PostgresCopy(Connection connection, Target target) {
        this.connection = connection;
        this.target = target;
        this.formatters = target.fields().fields().stream()
                .map(field -> new ColumnFormatter(
                        field.withoutProperties(field.properties().keySet())))
                .toList();
    }

    /** False for a driver from the user's jar, whose classes are not these. */
    static boolean isPossibleOn(Connection connection) {
        return connection instanceof PGConnection;
    }

    static void cancel(Connection connection) throws SQLException {
        ((PGConnection) connection).cancelQuery();
    }

    @Override
    public void write(List<Batch> rows) throws SQLException {
        CopyIn copy = ((PGConnection) connection)
                .getCopyAPI()
                .copyIn("copy " + target.table() + " (" + target.columnList() + ") from stdin");
        for (Batch batch : rows) {
            ByteBuffer text = format(batch);
            copy.writeToCopy(text.array(), text.arrayOffset(), text.limit());
        }
        copy.endCopy();
    }

    private ByteBuffer format(Batch batch) {
        int rows = batch.size();
        BytesColumn[] texts = new BytesColumn[formatters.size()];
        long size = 2L * Bytes.SLACK;
        for (int i = 0; i < texts.length; i++) {
            FieldType type = target.fields().field(i).type();
            BytesColumn text = formatters.get(i).format(batch.column(i));
            texts[i] = type == FieldType.BYTE ? hexadecimal(text) : type == FieldType.STRING ? escaped(text) : text;
            size += texts[i].start(rows) - texts[i].start(0) + (NULL.length + 1L) * rows;
        }
        byte[] out = new byte[Bytes.arraySize(size)];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            for (BytesColumn text : texts) {
                int length = text.end(row) - text.start(row);
                if (text.isNull(row)) {
                    length = NULL.length;
                    System.arraycopy(NULL, 0, out, at, length);
                } else {
                    Bytes.copy(text.bytes(), text.start(row), out, at, length);
                }
                out[at + length] = '\t';
                at += length + 1;
            }
            out[at - 1] = '\n';
        }
        return ByteBuffer.wrap(out, 0, at);
    }

    private static BytesColumn escaped(BytesColumn text) {
        byte[] bytes = text.bytes();
        boolean plain = true;
        for (int at = text.start(0), end = text.start(text.size()); at < end; at++) {
            plain &= bytes[at] != '\\' && (bytes[at] & 0xF0) != 0;
        }
        return plain
                ? text
                : mapped(
                        text,
                        row -> text.text(row)
                                .replace("\\", "\\\\")
                                .replace("\t", "\\t")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r"));
    }

    private static BytesColumn hexadecimal(BytesColumn bytes) {
        return mapped(
                bytes, row -> "\\\\x" + HexFormat.of().formatHex(bytes.bytes(), bytes.start(row), bytes.end(row)));
    }

    private static BytesColumn mapped(BytesColumn column, IntFunction<String> textOfRow) {
        BytesColumnBuilder texts = new BytesColumnBuilder(column.size(), column.start(column.size()) - column.start(0));
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                texts.addNull();
            } else {
                texts.add(textOfRow.apply(row));
            }
        }
        return texts.build();
    }
}
