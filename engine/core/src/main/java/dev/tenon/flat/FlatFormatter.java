package dev.tenon.flat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnFormatter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** Writes records as a layout says. Thread-safe. */
public final class FlatFormatter {
    private final FlatLayout layout;
    private final Charset charset;

    /** The charset must write ASCII as ASCII. The values of byte fields are written as they are. */
    public FlatFormatter(FlatLayout layout, Charset charset) {
        this.layout = layout;
        this.charset = charset;
    }

    public FlatLayout layout() {
        return layout;
    }

    public FlatFormatter withLayout(FlatLayout other) {
        return new FlatFormatter(other, charset);
    }

    /** What follows each record. */
    public byte[] recordEnd() {
        return end(layout.slots().get(layout.slots().size() - 1));
    }

    public byte[] header() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (FlatLayout.Slot slot : layout.slots()) {
            Field field = layout.schema().field(slot.field());
            out.writeBytes(cell(slot, requireNonNullElse(field.property("label"), field.name()), true));
            out.writeBytes(end(slot));
        }
        return out.toByteArray();
    }

    public byte[] format(Batch batch) {
        List<BytesColumn> columns = layout.slots().stream()
                .map(slot -> column(slot, batch.column(slot.field())))
                .toList();
        byte[][] ends = layout.slots().stream().map(this::end).toArray(byte[][]::new);
        long size = 0;
        for (int slot = 0; slot < ends.length; slot++) {
            size += columns.get(slot).start(batch.size())
                    - columns.get(slot).start(0)
                    + (long) ends[slot].length * batch.size();
        }
        ByteBuffer out = ByteBuffer.allocate(Bytes.arraySize(size));
        for (int row = 0; row < batch.size(); row++) {
            for (int slot = 0; slot < ends.length; slot++) {
                BytesColumn column = columns.get(slot);
                out.put(column.bytes(), column.start(row), column.end(row) - column.start(row))
                        .put(ends[slot]);
            }
        }
        return out.array();
    }

    private BytesColumn column(FlatLayout.Slot slot, Column values) {
        Field field = layout.schema().field(slot.field());
        FieldText text = new FieldText(field, layout.schema(), layout.dateFormat());
        if (text.isPlain()
                && slot.width() == 0
                && layout.quotes().isEmpty()
                && (charset.equals(UTF_8) || field.type() != FieldType.STRING)) {
            if (values instanceof BytesColumn || (field.type().isNumeric() && field.type() != FieldType.NUMBER)) {
                return new ColumnFormatter(field).format(values);
            }
        }
        BytesColumnBuilder cells = new BytesColumnBuilder(values.size(), 0);
        for (int row = 0; row < values.size(); row++) {
            Object value = Values.get(field, values, row);
            cells.add(
                    value instanceof byte[] bytes
                            ? (slot.width() > 0 ? padded(bytes, slot.width()) : bytes)
                            : cell(slot, text.format(value), field.type() == FieldType.STRING));
        }
        return cells.build();
    }

    /** A text that is too long for a fixed field is cut; any other value would change its meaning. */
    private byte[] cell(FlatLayout.Slot slot, String text, boolean mayCut) {
        if (slot.width() == 0) {
            String quote =
                    layout.quotes().substring(0, Math.min(1, layout.quotes().length()));
            return encoded(quote.isEmpty() ? text : quote + text.replace(quote, quote + quote) + quote);
        }
        int length = text.codePointCount(0, text.length());
        if (length > slot.width() && !mayCut) {
            throw new TenonException(Values.quoted(text) + " does not fit the " + slot.width() + " characters of field "
                    + Values.quoted(layout.schema().field(slot.field()).name()));
        }
        String fitted = length > slot.width()
                ? text.substring(0, text.offsetByCodePoints(0, slot.width()))
                : text + " ".repeat(slot.width() - length);
        return encoded(" ".repeat(slot.shift()) + fitted);
    }

    private static byte[] padded(byte[] value, int width) {
        byte[] cell = Arrays.copyOf(value, width);
        Arrays.fill(cell, Math.min(value.length, width), width, (byte) ' ');
        return cell;
    }

    private byte[] end(FlatLayout.Slot slot) {
        return encoded(slot.ends().isEmpty() ? "" : slot.ends().get(0));
    }

    public byte[] encoded(String text) {
        byte[] bytes = text.getBytes(charset);
        if (!charset.equals(UTF_8) && !new String(bytes, charset).equals(text)) {
            throw new TenonException("charset " + charset + " lacks a character of " + Values.quoted(text));
        }
        return bytes;
    }
}
