package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Bytes;
import dev.tenon.data.Digits;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the notation of each declared field in one file. The first value that can be read in only one way settles a
 * column, wherever in the file it stands; a later value that contradicts it is then a bad row. Thread-safe.
 */
public final class DeclaredColumns implements Closeable {
    /** A second reading of the file from its start, which runs ahead of the rows being parsed. */
    public interface LookAhead extends Closeable {
        /** Shows the columns some more rows. False at the end of the file. */
        boolean advance(DeclaredColumns columns) throws IOException;
    }

    private final Schema schema;
    private final Notation given;
    private final @Nullable LookAhead lookAhead;
    private final Notation[] shown;
    private final AtomicReferenceArray<@Nullable Notation> settled;
    private final BitSet dotted = new BitSet();
    private boolean atEnd;

    /** @param lookAhead null if the file can be read only once; its rows must then be shown before they are parsed */
    public DeclaredColumns(Schema schema, Notation given, @Nullable LookAhead lookAhead) {
        this.schema = schema;
        this.given = given;
        this.lookAhead = lookAhead;
        this.shown = new Notation[schema.size()];
        this.settled = new AtomicReferenceArray<>(schema.size());
        for (int field = 0; field < shown.length; field++) {
            Field declared = schema.field(field);
            Notation stated = Notation.of(declared).or(given);
            shown[field] = Notation.UNKNOWN;
            boolean open = declared.type().isNumeric()
                    ? stated.mark() == Notation.Mark.UNKNOWN
                    : declared.type() == FieldType.DATE
                            && declared.property("format") == null
                            && stated.order() == Notation.DateOrder.UNKNOWN;
            settled.set(field, open ? null : stated);
        }
    }

    public boolean canLookAhead() {
        return lookAhead != null;
    }

    /** Whether no value has settled the field's notation yet. */
    public boolean isOpen(int field) {
        return settled.get(field) == null;
    }

    /** Takes the next value of a field, in the order of the file. */
    public synchronized void show(int field, String text) {
        if (settled.get(field) == null) {
            shown[field] = Notation.shownBy(schema.field(field), text);
            if (shown[field].mark() != Notation.Mark.UNKNOWN || shown[field].order() != Notation.DateOrder.UNKNOWN) {
                settled.set(field, given.or(shown[field]));
            } else if (schema.field(field).type() == FieldType.DATE && DateText.isDotted(text)) {
                dotted.set(field);
            }
        }
    }

    /** @param columns the column of each field */
    public void show(Cells cells, int[] columns) {
        for (int field = 0; field < columns.length; field++) {
            for (int row = 0; row < cells.rows() && settled.get(field) == null; row++) {
                if (mayTell(cells.bytes(), cells.start(row, columns[field]), cells.end(row, columns[field]))) {
                    show(field, cells.text(row, columns[field]));
                }
            }
        }
    }

    public NotationSource of(int field) {
        return new NotationSource() {
            @Override
            public Notation known() {
                return requireNonNullElse(settled.get(field), Notation.UNKNOWN);
            }

            @Override
            public Notation settle(String value) {
                Notation known = settled.get(field);
                return known != null ? known : DeclaredColumns.this.settle(field, value);
            }
        };
    }

    /** The notations that were taken, in words, by the name of the field. */
    public Map<String, String> taken() {
        Map<String, String> taken = new LinkedHashMap<>();
        for (int field = 0; field < shown.length; field++) {
            String words = of(field).known().describe(schema.field(field));
            if (!words.isEmpty()) {
                taken.put(schema.field(field).name(), words);
            }
        }
        return taken;
    }

    @Override
    public synchronized void close() throws IOException {
        atEnd = true;
        if (lookAhead != null) {
            lookAhead.close();
        }
    }

    private synchronized Notation settle(int field, String value) {
        try {
            // Dates with dots have the day first unless the rows shown so far say otherwise, so they need no search.
            while (settled.get(field) == null && !dotted.get(field) && lookAhead != null && !atEnd) {
                atEnd = !lookAhead.advance(this);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Notation known = settled.get(field);
        if (known != null) {
            return known;
        }
        Notation own = dotted.get(field) ? Notation.of("", "dmy") : Notation.UNKNOWN;
        Notation decided = ColumnReading.notation(given, own, Arrays.asList(shown));
        boolean whole = schema.field(field).type() == FieldType.INTEGER
                || schema.field(field).type() == FieldType.LONG;
        // A pipe cannot be read ahead. If the comma separator is all that decides how this value is read, the decimal
        // point is fixed for the column, so that later values are read the same way.
        boolean pinsPoint = lookAhead == null && decided.commaSeparated() && whole == value.contains(",");
        settled.set(field, pinsPoint ? decided.or(Notation.POINT) : decided);
        return requireNonNull(settled.get(field));
    }

    /** False for the commonest values that say nothing of the notation: whole numbers, 12.345, and ISO dates. */
    public static boolean mayTell(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return mayTell(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length);
    }

    private static boolean mayTell(byte[] bytes, int from, int to) {
        int length = to - from;
        boolean twoWay = length <= 7
                && bytes[from] > '0'
                && bytes[from] <= '9'
                && Digits.scaled(bytes, from, to, 3) != Digits.NOT_PLAIN;
        return length > 0
                && !twoWay
                && Digits.whole(bytes, from, to) == Digits.NOT_PLAIN
                && (length < 10 || Digits.day(bytes, from) == Digits.NOT_PLAIN);
    }
}
