package dev.tenon.builtin.code;

import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import dev.tenon.flat.FieldText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The intervals of a partition. Bounds are written as a flat file would have the field, and nulls lie below all. */
final class Ranges implements Partition.Rule {
    private static final Pattern INTERVAL = Pattern.compile("\\G\\s*([<(])([^,]*),([^>)]*)([>)])\\s*");

    private final KeyEncoder key;
    private final List<KeyEncoder> encoders = new ArrayList<>();
    private final List<List<Interval>> ports = new ArrayList<>();

    /** A bound is the key of one row, or null if there is none. */
    private record Interval(
            @Nullable Keys low, boolean hasLow, @Nullable Keys high, boolean hasHigh) {
        boolean holds(Keys keys, int row) {
            return (low == null || Integer.signum(keys.compare(row, low, 0)) >= (hasLow ? 0 : 1))
                    && (high == null || Integer.signum(keys.compare(row, high, 0)) <= (hasHigh ? 0 : -1));
        }
    }

    Ranges(String text, KeyEncoder key) {
        this.key = key;
        for (int field : key.fields()) {
            Doubt.requireOrder(key.schema().field(field), "a range");
            encoders.add(KeyCodec.encoder(
                    Schema.of("", List.of(key.schema().field(field))), KeyPart.ascending(0), key.cleanups()));
        }
        for (String group : text.split(";", -1)) {
            if (!group.isBlank()) {
                ports.add(intervals(group));
            }
        }
        if (ports.isEmpty()) {
            throw new TenonException("it has no interval");
        }
    }

    @Override
    public int[] ports(Batch batch, long firstRecord) {
        List<Keys> keys = IntStream.range(0, encoders.size())
                .mapToObj(part -> encoders.get(part).encode(batch.project(key.fields()[part])))
                .toList();
        int[] chosen = new int[batch.size()];
        for (int row = 0; row < chosen.length; row++) {
            while (!holds(ports.get(chosen[row]), keys, row)) {
                if (++chosen[row] == ports.size()) {
                    throw new TenonException("record " + (firstRecord + row) + " has the key "
                            + key.describe(batch, row) + ", which is in none of the ranges");
                }
            }
        }
        return chosen;
    }

    private static boolean holds(List<Interval> intervals, List<Keys> keys, int row) {
        for (int part = 0; part < intervals.size(); part++) {
            if (!intervals.get(part).holds(keys.get(part), row)) {
                return false;
            }
        }
        return true;
    }

    private List<Interval> intervals(String group) {
        List<Interval> intervals = new ArrayList<>();
        Matcher parts = INTERVAL.matcher(group);
        int end = 0;
        while (intervals.size() < encoders.size() && parts.find()) {
            KeyEncoder encoder = encoders.get(intervals.size());
            intervals.add(new Interval(
                    bound(parts.group(2), encoder),
                    parts.group(1).equals("<"),
                    bound(parts.group(3), encoder),
                    parts.group(4).equals(">")));
            end = parts.end();
        }
        if (end < group.length() || intervals.size() < encoders.size()) {
            throw new TenonException(Values.quoted(group)
                    + " must have one interval such as <1,9) for each of the key's " + encoders.size() + " fields");
        }
        return intervals;
    }

    private static @Nullable Keys bound(String text, KeyEncoder encoder) {
        if (text.isBlank()) {
            return null;
        }
        Field field = encoder.schema().field(0);
        BatchBuilder row = new BatchBuilder(encoder.schema());
        try {
            row.addValues(new FieldText(field, encoder.schema(), "").parse(text.strip()));
        } catch (TenonException e) {
            throw new TenonException(Values.quoted(text) + " " + e.getMessage(), e);
        }
        return encoder.encode(row.take());
    }
}
