package dev.tenon.builtin.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Records as JSON objects and back. A nested object's members are fields such as {@code address.city}. Thread-safe. */
public final class JsonRecords {
    /** Reads numbers exactly, and refuses a name that an object has twice. */
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private static final int REMEMBERED_NAMES = 10_000;

    private final Schema schema;
    private final Map<String, Integer> positions = new ConcurrentHashMap<>();
    private final JsonShape flat;
    private final List<Converter> converters;

    public JsonRecords(Schema schema) {
        this.schema = schema;
        this.flat = new JsonShape(schema, false, "");
        this.converters = schema.fields().stream().map(Converter::exact).toList();
    }

    /** Gives each member that is no object, by its dotted name, as a string, {@code BigDecimal}, boolean or null. A list is its JSON text. */
    public static void flatten(JsonNode object, String prefix, BiConsumer<String, @Nullable Object> member) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            if (entry.getValue().isObject()) {
                flatten(entry.getValue(), prefix + entry.getKey() + ".", member);
            } else {
                member.accept(prefix + entry.getKey(), value(entry.getValue()));
            }
        }
    }

    /**
     * An object's values in the order of the fields, not yet converted. A member that it lacks is null.
     *
     * @param present gets the fields that the object has
     * @throws TenonException if two members have the name of one field
     */
    public @Nullable Object[] values(JsonNode object, BitSet present) {
        @Nullable Object[] values = new Object[schema.size()];
        @Nullable String[] sources = new String[schema.size()];
        place(object, "", values, sources);
        for (int field = 0; field < sources.length; field++) {
            if (sources[field] != null) {
                present.set(field);
            }
        }
        return values;
    }

    /** The records of an object, of a list of objects, or of null. A value that does not fit fails with its field's name. */
    public List<@Nullable Object[]> records(JsonNode reply) {
        return records(reply, false);
    }

    /** As {@link #records}, but an object with none of the fields is an error, such as one that only says why there is no answer. */
    public List<@Nullable Object[]> namedRecords(JsonNode reply) {
        return records(reply, true);
    }

    /** A JSON pointer as users write it, with or without its first slash. */
    public static JsonPointer pointer(String text) {
        return JsonPointer.compile(text.isEmpty() || text.startsWith("/") ? text : "/" + text);
    }

    private List<@Nullable Object[]> records(JsonNode reply, boolean needsAField) {
        List<@Nullable Object[]> records = new ArrayList<>();
        for (JsonNode object : reply.isArray() ? reply : List.of(reply)) {
            if (object.isObject()) {
                BitSet present = new BitSet();
                @Nullable Object[] values = values(object, present);
                if (needsAField && present.isEmpty() && !hasNullParent(object)) {
                    throw new TenonException(Values.quoted(object.toString()) + " has none of the fields "
                            + String.join(", ", schema.names()) + "; if the records lie within it, set recordsAt");
                }
                Arrays.setAll(values, i -> converters.get(i).convertOrFail(values[i]));
                records.add(values);
            } else if (!object.isNull() && !object.isMissingNode()) {
                throw new TenonException("a record must be an object, not " + Values.quoted(object.toString()));
            }
        }
        return records;
    }

    /** The rows as flat UTF-8 objects; see {@link JsonShape#format}. */
    public byte[] format(Batch batch, String firstBefore, String before, String after) throws IOException {
        return flat.format(batch, firstBefore, before, after);
    }

    /** @param sources the name of the member that each value came from */
    private void place(JsonNode object, String prefix, @Nullable Object[] values, @Nullable String[] sources) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String name = prefix + entry.getKey();
            int field = positions.size() < REMEMBERED_NAMES
                    ? positions.computeIfAbsent(name, schema::indexOf)
                    : schema.indexOf(name);
            if (field < 0 || (entry.getValue().isObject() && isParent(name))) {
                place(entry.getValue(), name + ".", values, sources);
            } else if (name.equals(sources[field])) {
                throw new TenonException("both a member with a dot in its name and a nested member are called "
                        + Values.quoted(name) + ", and one field cannot hold both; rename one of them");
            } else if (sources[field] == null || schema.field(field).name().equals(name)) {
                values[field] = value(entry.getValue());
                sources[field] = name;
            }
        }
    }

    /** As {@code "to": null} is for the field {@code to.zip}. */
    private boolean hasNullParent(JsonNode object) {
        return object.properties().stream().anyMatch(member -> member.getValue().isNull() && isParent(member.getKey()));
    }

    boolean isParent(String name) {
        return schema.fields().stream().anyMatch(field -> field.name().startsWith(name + "."));
    }

    private static @Nullable Object value(JsonNode node) {
        return switch (node.getNodeType()) {
            case STRING -> node.textValue();
            case NUMBER -> node.decimalValue();
            case BOOLEAN -> node.booleanValue();
            case NULL, MISSING -> null;
            default -> node.toString();
        };
    }
}
