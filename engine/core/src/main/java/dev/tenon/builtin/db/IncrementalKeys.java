package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.state.StateFile;
import dev.tenon.component.Attribute;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values that a query carries from one run to the next, such as the highest id, and where it uses them. */
final class IncrementalKeys {
    static final Attribute STATE_FILE = Attribute.of(
                    "incrementalFile",
                    "Remember the keys in",
                    Attribute.Kind.OUTPUT_FILE,
                    "To read only new rows, name a file such as orders.state, and set incrementalKey. It is saved when the whole run succeeds.")
            .advanced()
            .with(Attribute.Trait.KEEPS_STATE)
            .with(Attribute.Trait.KEEPS_FIELDS);

    static final Attribute KEYS = Attribute.of(
                    "incrementalKey",
                    "Keys to remember",
                    Attribute.Kind.TEXT,
                    "Write last=MAX(id)!0 here, and where id > #last in the query. The first run uses the value after the !. MIN, FIRST and LAST work too; put ; between keys.")
            .advanced()
            .with(Attribute.Trait.KEEPS_FIELDS);

    private static final Pattern DEFINITION = Pattern.compile(
            "(?is)\\s*(\\w+)\\s*=\\s*(\"?)\\s*(first|last|min|max)\\s*\\(([^)]+)\\)\\s*(?:!(.*?))?\\2\\s*");

    /** A reference to a key, or a quoted text or a comment, in which there is none. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/|#(\\w++)");

    private enum Pick {
        FIRST,
        LAST,
        MIN,
        MAX
    }

    /** @param initial null if the definition gives none */
    private record Key(
            String name, Pick pick, String column, @Nullable String initial) {}

    /** A key's entry in the state file. */
    record Saved(String column, String value) {}

    private final @Nullable Path state;
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final List<Key> parameters = new ArrayList<>();
    private final String sql;

    IncrementalKeys(Settings settings, String query) {
        state = settings.text(STATE_FILE).isEmpty() ? null : settings.path(STATE_FILE);
        for (String definition : settings.text(KEYS).split(";", -1)) {
            if (!definition.isBlank()) {
                define(definition);
            }
        }
        if (keys.isEmpty() != (state == null)) {
            throw new SettingException(
                    state == null ? STATE_FILE : KEYS,
                    "incrementalFile and incrementalKey work only together; set both");
        }
        sql = REFERENCE.matcher(query).replaceAll(found -> {
            Key key = found.group(1) == null ? null : keys.get(found.group(1));
            if (key == null) {
                return Matcher.quoteReplacement(found.group());
            }
            parameters.add(key);
            return "?";
        });
        for (Key key : keys.values()) {
            if (!parameters.contains(key)) {
                throw new SettingException(
                        KEYS,
                        "the query does not use #" + key.name + "; add a condition such as " + key.column + " > #"
                                + key.name);
            }
        }
    }

    /** The query with a {@code ?} for each use of a key. */
    String sql() {
        return sql;
    }

    int parameterCount() {
        return parameters.size();
    }

    /** Fails if a key has no field, or a first value that its field cannot hold. */
    void check(Schema schema) {
        for (Key key : keys.values()) {
            Field field = schema.field(position(key, schema));
            if (field.type() == FieldType.BYTE) {
                throw new SettingException(
                        KEYS, "the field " + Values.quoted(field.name()) + " holds bytes, which cannot be a key");
            }
            String initial = key.initial;
            if (initial != null) {
                var unused = SettingException.about(KEYS, () -> parse(field, initial));
            }
        }
    }

    /** Takes the keys' values for one run. */
    Progress start(Schema schema, OperatorContext context) {
        return new Progress(schema, state == null ? null : StateFile.of(state, context));
    }

    private void define(String definition) {
        Matcher parts = DEFINITION.matcher(definition);
        if (!parts.matches()) {
            throw new SettingException(
                    KEYS,
                    Values.quoted(definition.strip())
                            + " is not of the form last=MAX(id)!0, with MAX, MIN, FIRST or LAST");
        }
        Key key = new Key(
                parts.group(1),
                Pick.valueOf(parts.group(3).toUpperCase(Locale.ROOT)),
                parts.group(4).strip(),
                parts.group(5));
        if (keys.put(key.name, key) != null) {
            throw new SettingException(KEYS, "two keys are called " + key.name);
        }
    }

    private static int position(Key key, Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(field -> key.column.equalsIgnoreCase(schema.field(field).name())
                        || key.column.equalsIgnoreCase(schema.field(field).property("label")))
                .findFirst()
                .orElseThrow(() -> new SettingException(
                        KEYS,
                        "the rows have no field " + Values.quoted(key.column)
                                + Names.didYouMean(key.column, schema.names())));
    }

    /** A value is kept in its type's plain notation, whatever format the field has. */
    private static Object parse(Field field, String text) {
        Object value = field.type() == FieldType.STRING
                ? text
                : Converter.exact(new Field(field.name(), field.type(), field.length(), field.scale(), Map.of()))
                        .convertOrFail(text);
        if (value == null) {
            throw new TenonException("the key of the field " + Values.quoted(field.name()) + " has no value");
        }
        return value;
    }

    /** The keys during one run. One thread uses it at a time. */
    final class Progress {
        private final Schema schema;
        private final @Nullable StateFile file;
        private final Map<String, Tracker> trackers = new LinkedHashMap<>();

        private Progress(Schema schema, @Nullable StateFile file) {
            this.schema = schema;
            this.file = file;
            if (file != null) {
                keys.values().forEach(key -> trackers.put(key.name, track(key, file)));
            }
        }

        private Tracker track(Key key, StateFile from) {
            from.claim(key.name);
            Saved saved = from.get(key.name, Saved.class).orElse(null);
            if (saved != null && !saved.column.equalsIgnoreCase(key.column)) {
                throw new TenonException(
                        state + " has the key " + key.name + " for the column " + Values.quoted(saved.column) + ", not "
                                + Values.quoted(key.column) + "; give the key another name");
            }
            String text = saved == null ? key.initial : saved.value;
            if (text == null) {
                throw new TenonException(
                        "incrementalKey: no run has saved " + key.name + " yet, so it needs a first value, as in "
                                + key.name + "=" + key.pick + "(" + key.column + ")!0");
            }
            int position = position(key, schema);
            return new Tracker(key, position, parse(schema.field(position), text));
        }

        /** The field of each {@code ?}. */
        List<Field> fields() {
            return parameters.stream()
                    .map(key -> schema.field(position(key, schema)))
                    .toList();
        }

        /** The value of each {@code ?}. Call it before the first row. */
        @Nullable
        Object[] values() {
            return parameters.stream()
                    .map(key -> requireNonNull(trackers.get(key.name)).value)
                    .toArray();
        }

        void see(@Nullable Object[] row) {
            if (file != null) {
                trackers.values().forEach(tracker -> tracker.see(row[tracker.position]));
            }
        }

        /** Call it after the last row. */
        void finish() {
            if (file != null) {
                for (Tracker tracker : trackers.values()) {
                    file.put(tracker.key.name, new Saved(tracker.key.column, Values.text(tracker.value)));
                }
            }
        }
    }

    /** One key's value so far. Nulls leave it as it is. */
    private static final class Tracker {
        private final Key key;
        private final int position;
        private Object value;
        private boolean sawValue;

        Tracker(Key key, int position, Object value) {
            this.key = key;
            this.position = position;
            this.value = value;
        }

        void see(@Nullable Object next) {
            if (next != null) {
                boolean replaces =
                        switch (key.pick) {
                            case FIRST -> !sawValue;
                            case LAST -> true;
                            case MIN -> compare(next, value) < 0;
                            case MAX -> compare(next, value) > 0;
                        };
                value = replaces ? next : value;
                sawValue = true;
            }
        }

        /** Both come from the converter of one field, so they are of one class. */
        @SuppressWarnings("unchecked")
        private static int compare(Object left, Object right) {
            return ((Comparable<Object>) left).compareTo(right);
        }
    }
}
