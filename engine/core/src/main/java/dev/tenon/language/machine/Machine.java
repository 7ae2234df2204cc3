package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.LongColumn;
import dev.tenon.data.TenonException;
import dev.tenon.language.Host;
import dev.tenon.language.Resources;
import dev.tenon.language.syntax.Sources;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The state of one instance. The generated class extends this one and reaches its public members. */
@SuppressWarnings("NullAway.Init") // RunningCode sets the fields right after the generated constructor has run.
public abstract class Machine {
    /** What an entry gives in place of a list of ports. */
    static final long PORT_LIST = Long.MIN_VALUE;

    private static final int POLL_INTERVAL = 256;

    public Object[] constants;
    public long[] globalLongs;
    public @Nullable Object[] globalObjects;
    public Row[] outputs;
    /** Where in the code the running statement starts. */
    public int offset;

    Host host;
    Sources sources;
    Resources resources;
    boolean ctl2;

    @Nullable
    Combinations input;

    /** Set only for watched code. */
    @Nullable
    LineNotes notes;

    Column[] columns;

    @Nullable
    String[] decoded;

    int[] decodedRows;
    int row = -1;
    Object[] arguments;
    List<?> ports = List.of();

    @Nullable
    Object result;

    private final Map<String, Iterator<@Nullable Object[]>> lookups = new HashMap<>();
    private final Map<String, Host.Sequence> sequences = new HashMap<>();
    private final Map<Integer, LongAdder> nullsByOffset = new HashMap<>();
    private @Nullable FormatCache formats;
    private @Nullable Random random;
    private int steps;

    /** Runs the entry at this position. */
    public abstract long run(int entry);

    public final long readLong(int slot) {
        LongColumn column = (LongColumn) column(slot);
        return column.isNull(row) ? NULL : Boxes.checked(column.get(row));
    }

    /** Code often names one field several times, so each is decoded once per record. */
    public final @Nullable String readText(int slot) {
        BytesColumn column = (BytesColumn) column(slot);
        if (decodedRows[slot] != row) {
            decodedRows[slot] = row;
            decoded[slot] = column.isNull(row) ? null : column.text(row);
        }
        return decoded[slot];
    }

    public final byte @Nullable [] readBytes(int slot) {
        BytesColumn column = (BytesColumn) column(slot);
        return column.isNull(row) ? null : Arrays.copyOfRange(column.bytes(), column.start(row), column.end(row));
    }

    public final @Nullable BigDecimal readDecimal(int slot) {
        String text = readText(slot);
        return text == null ? null : new BigDecimal(text);
    }

    /** Compares an input's text with a constant's UTF-8, without decoding it. */
    public final boolean textEquals(int slot, byte[] constant) {
        BytesColumn column = (BytesColumn) column(slot);
        int start = column.start(row);
        if (column.end(row) - start != constant.length || column.isNull(row)) {
            return false;
        }
        byte[] bytes = column.bytes();
        for (int i = 0; i < constant.length; i++) {
            if (bytes[start + i] != constant[i]) {
                return false;
            }
        }
        return true;
    }

    public final boolean isNullInput(int slot) {
        return column(slot).isNull(row);
    }

    /** Whether this input has no row in the current combination. */
    public final boolean isMissing(int port) {
        return input != null && row >= 0 && input.row(port, row) < 0;
    }

    private Column column(int slot) {
        if (row < 0) {
            throw new TenonException("there is no input record here");
        }
        return columns[slot];
    }

    public final Object argument(int index) {
        return arguments[index];
    }

    public final long portList(@Nullable List<?> list) {
        ports = Containers.present(list);
        return PORT_LIST;
    }

    /** Hands an object to the caller of an entry. */
    public final void give(@Nullable Object value) {
        result = value;
    }

    /** Every loop and call passes here, so that it can be cancelled. */
    public final void poll() {
        if ((++steps & (POLL_INTERVAL - 1)) == 0 && host.isCancelled()) {
            throw new CancellationException();
        }
    }

    /** The message of a fault that code has caught. Cancelling cannot be caught. */
    public final String caught(RuntimeException fault) {
        if (fault instanceof CancellationException) {
            throw fault;
        }
        return RunningCode.reason(fault);
    }

    /** A text that is joined to another. This and the next two count each null, since it becomes the text {@code null}. */
    public final String countedText(@Nullable String text) {
        return text == null ? nullAsText() : text;
    }

    public final String countedLong(long value) {
        return value == NULL ? nullAsText() : Long.toString(value);
    }

    public final String countedValue(@Nullable Object value) {
        return value == null ? nullAsText() : Texts.of(value, ctl2);
    }

    private String nullAsText() {
        nullsByOffset
                .computeIfAbsent(offset, first -> host.nullsAsText(place()))
                .increment();
        return "null";
    }

    public final String place() {
        return sources.place(offset);
    }

    public final Host host() {
        return host;
    }

    public final @Nullable LineNotes notes() {
        return notes;
    }

    /** Sends a message of the code to the log. */
    public final void log(Host.LogLevel level, String message) {
        host.log(level, message);
        if (notes != null && notes.isTaking()) {
            notes.put(offset, "log", message);
        }
    }

    public final Resources resources() {
        return resources;
    }

    public final boolean isCtl2() {
        return ctl2;
    }

    /** CTL2 takes dates as the machine's local time; the other spellings know no zone, which is to say UTC. */
    public final FormatCache formats() {
        if (formats == null) {
            formats = new FormatCache(ctl2 ? ZoneId.systemDefault() : ZoneOffset.UTC);
        }
        return formats;
    }

    public final Random random() {
        if (random == null) {
            random = new Random();
        }
        return random;
    }

    /**
     * Wraps a text so that a regular expression that reads it checks for cancelling. A bad pattern can otherwise run
     * practically forever.
     */
    public final CharSequence polled(String text) {
        return new PolledText(this, text);
    }

    public final long sequence(Resources.Counter counter, String action) {
        Host.Sequence sequence = sequences.computeIfAbsent(counter.id(), id -> host.sequence(counter));
        if (action.equals("reset")) {
            sequence.reset();
        }
        return action.equals("next") ? sequence.next() : sequence.current();
    }

    public final @Nullable Object readEntry(Resources.Entry entry) {
        return host.dictionary(entry).get();
    }

    public final void writeEntry(Resources.Entry entry, @Nullable Object value) {
        host.dictionary(entry).set(value);
    }

    public final int lookupCount(Resources.Table table, List<?> key) {
        return host.lookupTable(table).find(key.toArray()).size();
    }

    public final @Nullable Row lookupFirst(Resources.Table table, List<?> key) {
        lookups.put(table.id(), host.lookupTable(table).find(key.toArray()).iterator());
        return lookupNext(table);
    }

    public final @Nullable Row lookupNext(Resources.Table table) {
        Iterator<@Nullable Object[]> found = lookups.get(table.id());
        return found == null || !found.hasNext() ? null : Row.of(table.schema(), found.next());
    }

    public final boolean lookupPut(Resources.Table table, @Nullable Row record) {
        return host.lookupTable(table).put(Containers.present(record).values());
    }

    private record PolledText(Machine machine, String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            machine.poll();
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
