package dev.tenon.data.text;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Decimals;
import dev.tenon.data.Digits;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column of cells into a field's values. Plain spellings are read straight from the bytes, and anything else
 * goes to the {@link ValueParser}. Thread-safe.
 */
public final class ColumnParser {
    /** Hears of each cell that is not a value of the field. The column gets null in its place. */
    @FunctionalInterface
    public interface Faults {
        void add(int row, Field field, String text, BadValue reason);
    }

    private enum Plain {
        NONE,
        WHOLE,
        SCALED,
        DOUBLE,
        DAY,
        STAMP,
        TIME,
        TEXT
    }

    private static final Pattern STAMP_FORMAT = Pattern.compile("yyyy-MM-dd(?: |'T')HH:mm:ss(?:\\.S{1,6})?");
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final int PAUSE = 15;

    private final Field field;
    private final ValueParser general;
    private final Plain plain;
    private final boolean emptyIsNull;
    private final long largest;
    /** The length and the eleventh character that a timestamp must have; 0 if the field has no format. */
    private final int stampLength;

    private final char stampSeparator;

    /** How many more chunks are not offered to {@link UsualCells}, since it declined one. Races only change the speed. */
    private int unusualLeft;

    public ColumnParser(Field field, NotationSource notation) {
        this.field = field;
        this.general = new ValueParser(field, notation);
        this.emptyIsNull = !"false".equals(field.property("nullable"));
        this.plain = general.takesPlainText() ? plainForm() : Plain.NONE;
        this.largest = field.type() == FieldType.INTEGER
                ? Integer.MAX_VALUE
                : field.type() == FieldType.DECIMAL && field.storedAsLong()
                        ? Decimals.powerOfTen(field.length()) - 1
                        : Long.MAX_VALUE;
        String layout = requireNonNullElse(field.property("format"), "").replace("'", "");
        this.stampLength = layout.length();
        this.stampSeparator = stampLength > 10 ? layout.charAt(10) : 0;
    }

    /** @param store false to check the cells without keeping them; the result is then a column of nulls */
    public Column parse(Cells cells, int column, boolean store, Faults faults) {
        if (plain == Plain.TEXT && emptyIsNull) {
            return store ? texts(cells, column) : Column.ofNulls(field, cells.rows());
        }
        Column values = field.storedAsLong() ? longs(cells, column, faults) : general(cells, column, faults);
        return store ? values : Column.ofNulls(field, cells.rows());
    }

    private Plain plainForm() {
        String format = field.property("format");

        return switch (field.type()) {
            case STRING, BYTE -> Plain.TEXT;
            case INTEGER, LONG -> Plain.WHOLE;
            case DECIMAL -> field.scale() == 0 ? Plain.WHOLE : Plain.SCALED;
            case NUMBER -> Plain.DOUBLE;
            case DATE ->
                format == null || STAMP_FORMAT.matcher(format).matches()
                        ? Plain.STAMP
                        : format.equals(Formats.ISO_DAY) ? Plain.DAY : Plain.NONE;
            case TIME -> format == null ? Plain.TIME : Plain.NONE;
            case BOOLEAN -> Plain.NONE;
        };
    }

    private static Column texts(Cells cells, int column) {
        int rows = cells.rows();
        int[] bounds = cells.bounds();
        int stride = cells.stride();
        int[] starts = new int[rows];
        int[] offsets = new int[rows + 1];
        boolean[] nulls = null;
        for (int row = 0, at = cells.first(column); row < rows; row++, at += stride) {
            int length = bounds[at + 1] - cells.gap() - bounds[at];
            starts[row] = bounds[at];
            offsets[row + 1] = offsets[row] + length;
            if (length == 0) {
                nulls = nulls == null ? new boolean[rows] : nulls;
                nulls[row] = true;
            }
        }
        return new BytesColumn(rows, Bytes.joined(cells.bytes(), starts, offsets, rows), offsets, nulls);
    }

    private Column longs(Cells cells, int column, Faults faults) {
        long[] values = new long[cells.rows()];
        if (unusualLeft > 0) {
            unusualLeft--;
        } else if (readUsual(cells, column, values)) {
            return new LongColumn(values.length, values, null);
        } else {
            unusualLeft = PAUSE;
        }
        switch (plain) {
            case WHOLE -> wholes(cells, column, values);
            case SCALED -> {
                if (general.readsPoint()) {
                    decimals(cells, column, values);
                } else {
                    others(cells, column, values);
                }
            }
            case DAY, STAMP -> dates(cells, column, values);
            default -> others(cells, column, values);
        }
        boolean[] nulls = null;
        // The fast loops above leave Digits.NOT_PLAIN in each cell that they could not read. Those cells, and values
        // too large for the field, now go to the general parser.
        for (int row = nextUnread(values, 0); row < values.length; row = nextUnread(values, row + 1)) {
            Object value = emptyIsNull && cells.start(row, column) == cells.end(row, column)
                    ? null
                    : read(cells.text(row, column), row, faults);
            values[row] = value == null ? 0 : Values.toLong(field, value);
            if (value == null) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[row] = true;
            }
        }
        return new LongColumn(values.length, values, nulls);
    }

    private boolean readUsual(Cells cells, int column, long[] values) {
        return switch (plain) {
            case WHOLE -> UsualCells.wholes(cells, column, values) && allFit(values);
            case SCALED ->
                general.readsPoint() && UsualCells.decimals(cells, column, field.scale(), values) && allFit(values);
            case DAY, STAMP -> stampLength <= 10 && UsualCells.days(cells, column, values);
            default -> false;
        };
    }

    private boolean allFit(long[] values) {
        return largest >= UsualCells.LARGEST || nextUnread(values, 0) == values.length;
    }

    private int nextUnread(long[] values, int from) {
        long most = largest;
        int row = from;
        while (row < values.length && values[row] <= most && values[row] >= -most) {
            row++;
        }
        return row;
    }

    private static void wholes(Cells cells, int column, long[] values) {
        int[] bounds = cells.bounds();
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += cells.stride()) {
            values[row] = Digits.whole(cells.bytes(), bounds[at], bounds[at + 1] - cells.gap());
        }
    }

    private void decimals(Cells cells, int column, long[] values) {
        int[] bounds = cells.bounds();
        int scale = field.scale();
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += cells.stride()) {
            long value = Digits.scaled(cells.bytes(), bounds[at], bounds[at + 1] - cells.gap(), scale);
            values[row] =
                    value != Digits.NOT_PLAIN ? value : padded(cells.bytes(), bounds[at], bounds[at + 1] - cells.gap());
        }
    }

    /** A decimal that leaves out trailing zeros, as spreadsheets write it. */
    private long padded(byte[] bytes, int from, int to) {
        int decimals = decimalsOf(bytes, from, to);
        int missing = field.scale() - decimals;
        long value = missing < 0 || to - from + missing > Field.LONG_DIGITS
                ? Digits.NOT_PLAIN
                : Digits.unscaled(bytes, from, to, decimals);
        return value == Digits.NOT_PLAIN ? value : value * Decimals.powerOfTen(missing);
    }

    private void dates(Cells cells, int column, long[] values) {
        int[] bounds = cells.bounds();
        boolean days = stampLength <= 10;
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += cells.stride()) {
            int from = bounds[at];
            int to = bounds[at + 1] - cells.gap();
            values[row] = to - from == 10 && days ? Digits.day(cells.bytes(), from) : stamp(cells.bytes(), from, to);
        }
    }

    private long stamp(byte[] bytes, int from, int to) {
        if (to - from < 19
                || !(stampLength == 0
                        ? bytes[from + 10] == ' ' || bytes[from + 10] == 'T'
                        : to - from == stampLength && bytes[from + 10] == stampSeparator)) {
            return Digits.NOT_PLAIN;
        }
        long day = Digits.day(bytes, from);
        long time = Digits.time(bytes, from + 11, to);
        return day == Digits.NOT_PLAIN || time == Digits.NOT_PLAIN ? Digits.NOT_PLAIN : day + time;
    }

    /**
     * Reads times, binary numbers, and decimals of a column whose decimal separator is not known to be the point. A
     * fraction is left to the general parser unless it is known to be.
     */
    private void others(Cells cells, int column, long[] values) {
        byte[] bytes = cells.bytes();
        boolean point = general.readsPoint();
        for (int row = 0; row < values.length; row++) {
            int from = cells.start(row, column);
            int to = cells.end(row, column);
            values[row] = switch (plain) {
                case TIME -> Digits.time(bytes, from, to);
                case DOUBLE -> point || decimalsOf(bytes, from, to) == 0 ? binary(bytes, from, to) : Digits.NOT_PLAIN;
                case SCALED -> decimalsOf(bytes, from, to) == 0 ? padded(bytes, from, to) : Digits.NOT_PLAIN;
                default -> Digits.NOT_PLAIN;
            };
        }
    }

    /**
     * The bits of the double that a plain number spells. Up to 2^53 both the digits and the power of ten are exact
     * doubles, so one division gives the correctly rounded value. Larger numbers and -0 are left to the general parser.
     */
    private static long binary(byte[] bytes, int from, int to) {
        int decimals = decimalsOf(bytes, from, to);
        long digits = Digits.unscaled(bytes, from, to, decimals);
        if (digits <= -EXACT_IN_DOUBLE || digits >= EXACT_IN_DOUBLE || (digits == 0 && bytes[from] == '-')) {
            return Digits.NOT_PLAIN;
        }
        return Double.doubleToLongBits((double) digits / (double) Decimals.powerOfTen(decimals));
    }

    static int decimalsOf(byte[] bytes, int from, int to) {
        for (int at = to - 1; at > from; at--) {
            if (bytes[at] == '.') {
                return to - 1 - at;
            }
        }
        return 0;
    }

    private Column general(Cells cells, int column, Faults faults) {
        ColumnBuilder values = ColumnBuilder.of(field, cells.rows());
        for (int row = 0; row < cells.rows(); row++) {
            String text = cells.text(row, column);
            general.add(values, read(text, row, faults), text);
        }
        return values.build();
    }

    private @Nullable Object read(String text, int row, Faults faults) {
        try {
            return general.parse(text);
        } catch (BadValue bad) {
            faults.add(row, field, text, bad);
            return null;
        }
    }
}
