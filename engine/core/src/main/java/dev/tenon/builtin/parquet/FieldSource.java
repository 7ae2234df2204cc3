package dev.tenon.builtin.parquet;

import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Where one field of the reader's output comes from in one file, and how its values get the field's type. Thread-safe. */
final class FieldSource {
    private final Field field;
    private final SchemaNode member;

    /** Null for a list or a map. */
    private final @Nullable ColumnType type;

    private final boolean read;

    private FieldSource(Field field, SchemaNode member, Field inFile, boolean wanted) {
        this.field = field;
        this.member = member;
        // Bytes that are declared as a number or a date are read as text first, and parsed from that.
        boolean viaText = field.type() == FieldType.STRING || inFile.type() == FieldType.BYTE;
        this.type = !member.isFlat()
                ? null
                : field.type() == FieldType.BYTE
                        ? ColumnType.forBytes(member)
                        : viaText ? ColumnType.forText(member) : ColumnType.of(member);
        boolean alwaysFits = field.type() == FieldType.STRING || field.holdsColumnOf(inFile);
        this.read = wanted || !alwaysFits || refusesNull();
    }

    /** The source of each field, found by name. */
    static List<FieldSource> of(ParquetFile file, Schema schema, BitSet wanted) {
        FieldPairing pairing = FieldPairing.withMetadata(file.schema(), schema.fields());
        if (!pairing.namesAll()) {
            Field absent = schema.fields().stream()
                    .filter(field -> file.schema().sourceOf(field) < 0)
                    .findFirst()
                    .orElse(schema.field(0));
            throw new TenonException(file.path() + " has no column " + Values.quoted(absent.name()) + "; it has "
                    + Values.quoted(String.join(", ", file.schema().names())));
        }
        int[] sources = pairing.pickedSources(file.path().toString(), "the metadata");
        return IntStream.range(0, sources.length)
                .mapToObj(i -> new FieldSource(
                        schema.field(i),
                        file.members().get(sources[i]),
                        file.schema().field(sources[i]),
                        wanted.get(i)))
                .toList();
    }

    Field field() {
        return field;
    }

    /** Null if no node uses the field and the file's own type shows that every value fits it. */
    @Nullable
    FieldCursor open(ParquetFile file, RowGroup group, PageBuffers buffers) {
        if (!read) {
            return null;
        }
        return type == null
                ? new JsonCursor(file, group, member, buffers)
                : new ColumnCursor(file, group, member, type, buffers);
    }

    /** The column as one of this field. */
    Column convert(Field from, Column column) {
        if (fits(from, column) && !(refusesNull() && column.nulls() != null)) {
            return column;
        }
        Converter converter = Converter.exact(field);
        ColumnBuilder converted = ColumnBuilder.of(field, column.size());
        for (int row = 0; row < column.size(); row++) {
            Object value = Values.get(from, column, row);
            try {
                converter.add(converted, converter.convert(value), value);
            } catch (BadValue bad) {
                throw new BadCell(
                        row,
                        (value == null ? "the value" : Values.quoted(Converter.describe(value))) + " "
                                + bad.getMessage());
            }
        }
        return converted.build();
    }

    /** Whether the column is valid as it stands, which it may be even though its type is the wider one. */
    private boolean fits(Field from, Column column) {
        if (field.holdsColumnOf(from)) {
            return true;
        }
        if (field.type() == FieldType.INTEGER && from.type() == FieldType.LONG) {
            return ColumnType.firstOutside((LongColumn) column, Integer.MIN_VALUE, Integer.MAX_VALUE) < 0;
        }
        if (field.type() == FieldType.DECIMAL
                && from.type() == FieldType.DECIMAL
                && field.scale() == from.scale()
                && field.length() <= Field.LONG_DIGITS
                && from.length() <= Field.LONG_DIGITS) {
            long highest = Decimals.powerOfTen(field.length()) - 1;
            return ColumnType.firstOutside((LongColumn) column, -highest, highest) < 0;
        }
        return false;
    }

    private boolean refusesNull() {
        return "false".equals(field.property("nullable"));
    }
}
