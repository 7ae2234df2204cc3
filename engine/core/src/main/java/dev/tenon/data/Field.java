package dev.tenon.data;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One column of a schema.
 *
 * @param length a decimal's digits in total; 0 for other types
 * @param scale a decimal's digits after the point, or {@link #ANY_SCALE}; 0 for other types
 * @param properties every other attribute of the field, such as {@code format}, {@code locale} or {@code delimiter}
 */
public record Field(String name, FieldType type, int length, int scale, Map<String, String> properties) {
    /** Each value keeps its own scale and has no limit of length; {@code scale="any"} in a graph file. */
    public static final int ANY_SCALE = -1;

    /** The most digits that always fit a long. */
    public static final int LONG_DIGITS = 18;

    /** The bits of a whole number that a {@code number} holds exactly. */
    private static final int NUMBER_BITS = 53;

    private static final String LARGE = "large";

    private static final Set<String> LAYOUT =
            Set.of("delimiter", "size", "shift", "eofAsDelimiter", "nullable", "default", "auto_filling", "label");

    public Field {
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }

    /** A field with the type's defaults: a decimal has 12 digits, 2 of them after the point. */
    public static Field of(String name, FieldType type) {
        return type == FieldType.DECIMAL ? decimal(name, 12, 2) : new Field(name, type, 0, 0, Map.of());
    }

    public static Field decimal(String name, int length, int scale) {
        return new Field(name, FieldType.DECIMAL, length, scale, Map.of());
    }

    /** The narrowest field for whole numbers that need this many bits beside their sign, at most 63. */
    public static Field wholeNumber(String name, int bits) {
        Field field = of(name, bits < Integer.SIZE ? FieldType.INTEGER : FieldType.LONG);
        return bits > NUMBER_BITS ? field.withProperty(LARGE, "true") : field;
    }

    public static Field anyDecimal(String name) {
        return decimal(name, 0, ANY_SCALE);
    }

    public Field withName(String newName) {
        return new Field(newName, type, length, scale, properties);
    }

    public Field withoutProperties(Set<String> keys) {
        Map<String, String> kept = new LinkedHashMap<>(properties);
        kept.keySet().removeAll(keys);
        return new Field(name, type, length, scale, kept);
    }

    /** The field for a copy of its values: without the properties that describe the file that they came from. */
    public Field withoutLayout() {
        return withoutProperties(LAYOUT);
    }

    public Field withProperty(String key, String value) {
        Map<String, String> changed = new LinkedHashMap<>(properties);
        changed.put(key, value);
        return new Field(name, type, length, scale, changed);
    }

    /** The property's value, or null if it is absent or empty. */
    public @Nullable String property(String key) {
        String value = properties.get(key);
        return value == null || value.isEmpty() ? null : value;
    }

    /** Whether these are longs of which some are known to have more digits than a {@code number}. */
    public boolean isLarge() {
        return type == FieldType.LONG && "true".equals(property(LARGE));
    }

    /** Whether the values live in a {@link LongColumn}; otherwise they live in a {@link BytesColumn}. */
    public boolean storedAsLong() {
        return switch (type) {
            case STRING, BYTE -> false;
            case DECIMAL -> scale >= 0 && length <= LONG_DIGITS;
            default -> true;
        };
    }

    /** Whether a column of {@code source} is, as it stands, a valid column of this field. */
    public boolean holdsColumnOf(Field source) {
        if (type != FieldType.DECIMAL || source.type != FieldType.DECIMAL) {
            return type == source.type || (type == FieldType.LONG && source.type == FieldType.INTEGER);
        }
        return storedAsLong() == source.storedAsLong()
                && (scale == ANY_SCALE || (scale == source.scale && length >= source.length));
    }

    /**
     * A field with this one's name that can hold the values of both. Their types must be equal or both numeric, unless
     * one is text or has no values. A {@link Doubt} on either field carries over to the result.
     */
    public Field widenedFor(Field other) {
        if (Inferred.NO_VALUES.marks(other) || Inferred.NO_VALUES.marks(this)) {
            return Inferred.NO_VALUES.marks(other) ? this : other.withName(name);
        }
        Field wide = holdingValuesOf(other).withoutProperties(Set.of(Inferred.PROPERTY));
        Field marked = Inferred.AS_WRITTEN.marks(this) && Inferred.AS_WRITTEN.marks(other)
                ? Inferred.AS_WRITTEN.on(wide)
                : wide;
        return Doubt.of(this)
                .or(() -> Doubt.of(other))
                .map(doubt -> doubt.on(marked))
                .orElse(marked);
    }

    private Field holdingValuesOf(Field other) {
        if (holdsColumnOf(other)) {
            return this;
        }
        if (other.holdsColumnOf(this)) {
            return other.withName(name);
        }
        if (type == FieldType.STRING || other.type == FieldType.STRING) {
            return of(name, FieldType.STRING);
        }
        return type == FieldType.NUMBER || other.type == FieldType.NUMBER
                ? of(name, FieldType.NUMBER)
                : anyDecimal(name);
    }

    /** The type as users read it: {@code integer}, {@code decimal(12,2)}. */
    public String typeName() {
        return type == FieldType.DECIMAL && scale != ANY_SCALE
                ? "decimal(" + length + "," + scale + ")"
                : type.toString();
    }
}
