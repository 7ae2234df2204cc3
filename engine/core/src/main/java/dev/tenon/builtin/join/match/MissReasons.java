package dev.tenon.builtin.join.match;

import dev.tenon.component.Reason;
import dev.tenon.data.Batch;
import dev.tenon.data.Counts;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Says why one row of a join found no partner, by looking for its key on the other side. */
final class MissReasons {
    private final JoinSpec spec;

    MissReasons(JoinSpec spec) {
        this.spec = spec;
    }

    String ofMaster(Batch row, Reason.Inputs inputs) {
        List<String> certain = new ArrayList<>();
        List<String> possible = new ArrayList<>();
        for (int index = 0; index < spec.lookups().size(); index++) {
            JoinSpec.Lookup lookup = spec.lookup(index);
            if (lookup.type() != JoinSpec.Type.INNER) {
                continue;
            }
            String key = lookup.masterKey().describe(row, 0);
            String source = index + 1 < inputs.count() ? inputs.name(index + 1) : "the lookup";
            OptionalLong partners = partners(row, lookup.masterKey(), inputs, index + 1, lookup.key());
            if (hasNullKey(row, lookup.masterKey())) {
                certain.add(nullKey(key));
            } else if (partners.isEmpty()) {
                possible.add("It has no match in " + source + " for " + key);
            } else if (partners.getAsLong() == 0) {
                certain.add("No row of " + source + " has the key " + key);
            } else if (lookup.condition() != null) {
                possible.add(source + " has " + Counts.of(partners.getAsLong(), "row") + " for " + key
                        + ", but none meets the condition");
            }
        }
        return (certain.isEmpty() ? String.join(". Or: ", possible) : String.join(". ", certain)) + ".";
    }

    String ofLookup(int index, Batch row, Reason.Inputs inputs) {
        JoinSpec.Lookup lookup = spec.lookup(index);
        String key = lookup.key().describe(row, 0);
        if (hasNullKey(row, lookup.key())) {
            return nullKey(key) + ".";
        }
        return partners(row, lookup.key(), inputs, 0, lookup.masterKey()).equals(OptionalLong.of(0))
                ? "No row of " + inputs.name(0) + " has the key " + key + "."
                : "No row of " + inputs.name(0) + " was joined to this row with the key " + key + ".";
    }

    private boolean hasNullKey(Batch row, KeyEncoder key) {
        return !spec.nullsMatch() && key.encode(row).hasNull(0);
    }

    private static String nullKey(String key) {
        return "Its key " + (key.equals("null") ? "is null" : key + " has a null") + ", which matches nothing";
    }

    /** The rows of the other input that have this row's key; empty if that input's rows are not at hand. */
    private static OptionalLong partners(
            Batch row, KeyEncoder ownKey, Reason.Inputs inputs, int other, KeyEncoder otherKey) {
        Iterable<Batch> batches =
                other < inputs.count() ? inputs.rows(other, otherKey.fieldSet()).orElse(null) : null;
        if (batches == null) {
            return OptionalLong.empty();
        }
        Keys wanted = ownKey.encode(row);
        long count = 0;
        for (Batch batch : batches) {
            Keys keys = otherKey.encode(batch);
            for (int i = 0; i < keys.size(); i++) {
                count += keys.compare(i, wanted, 0) == 0 ? 1 : 0;
            }
        }
        return OptionalLong.of(count);
    }
}
