package dev.tenon.language.tree;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.language.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The static type of a value.
 *
 * @param whole the most digits before a decimal's point, or {@link #ANY}
 * @param scale the digits after a decimal's point, or {@link #ANY} if each value has its own
 * @param parts the element type of a list or set; the key and value types of a map
 * @param origin for editors, which rename fields; it does not make two types differ
 */
public record Type(
        Kind kind,
        int whole,
        int scale,
        List<Type> parts,
        @Nullable Schema record,
        @Nullable Origin origin) {
    /** The port whose fields a record has. */
    public record Origin(Side side, int port) {}

    public static final int ANY = -1;
    public static final Type VOID = of(Kind.VOID);
    public static final Type NULL = of(Kind.NULL);
    public static final Type BROKEN = of(Kind.BROKEN);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type INTEGER = of(Kind.INTEGER);
    public static final Type LONG = of(Kind.LONG);
    public static final Type NUMBER = of(Kind.NUMBER);
    public static final Type DECIMAL = of(Kind.DECIMAL);
    public static final Type STRING = of(Kind.STRING);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type BYTE = of(Kind.BYTE);
    public static final Type REGEX = of(Kind.REGEX);
    public static final Type OBJECT = of(Kind.OBJECT);

    private static final int MOST_TRACKED_DIGITS = 60;

    public enum Kind {
        BOOLEAN,
        INTEGER,
        LONG,
        NUMBER,
        DATE,
        TIME,
        DECIMAL,
        STRING,
        BYTE,
        LIST,
        SET,
        MAP,
        RECORD,
        REGEX,
        VOID,
        /** The type of {@code null}, and of whatever has held nothing else so far. */
        NULL,
        /** The type of a variable whose declaration has a fault. */
        BROKEN,
        /** Something that only the compiler handles. */
        OBJECT
    }

    private static Type of(Kind kind) {
        return new Type(kind, ANY, ANY, List.of(), null, null);
    }

    public static Type of(Field field) {
        if (field.type() != FieldType.DECIMAL) {
            return of(Kind.valueOf(field.type().name()));
        }
        return field.scale() == Field.ANY_SCALE
                ? DECIMAL
                : decimal(Math.max(0, field.length() - field.scale()), field.scale());
    }

    public static Type decimal(int whole, int scale) {
        if (scale == ANY || scale > MOST_TRACKED_DIGITS) {
            return DECIMAL;
        }
        return new Type(Kind.DECIMAL, whole > MOST_TRACKED_DIGITS ? ANY : whole, scale, List.of(), null, null);
    }

    /** A list, set or map. Its decimals keep their own scales. */
    public static Type container(Kind kind, Type... parts) {
        List<Type> plain = new ArrayList<>();
        for (Type part : parts) {
            plain.add(part.plain());
        }
        return new Type(kind, ANY, ANY, List.copyOf(plain), null, null);
    }

    public static Type list(Type element) {
        return container(Kind.LIST, element);
    }

    public static Type record(Schema schema) {
        return new Type(Kind.RECORD, ANY, ANY, List.of(), schema, null);
    }

    public static Type record(Schema schema, Origin origin) {
        return new Type(Kind.RECORD, ANY, ANY, List.of(), schema, origin);
    }

    /** The type with this name in CTL2 and in signatures, if it is not a container or a record. */
    public static Optional<Type> named(String name) {
        return name.equals("void")
                ? Optional.of(VOID)
                : FieldType.named(name)
                        .filter(type -> name.equals(name.toLowerCase(Locale.ROOT)))
                        .map(type -> of(Kind.valueOf(type.name())));
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    /** Whether running code holds the value in a {@code long}; otherwise it is an object. */
    public boolean isLong() {
        return kind.compareTo(Kind.TIME) <= 0;
    }

    /** Whether a field can have this type. */
    public boolean isScalar() {
        return kind.compareTo(Kind.BYTE) <= 0;
    }

    public boolean isWhole() {
        return kind == Kind.INTEGER || kind == Kind.LONG;
    }

    public boolean isNumeric() {
        return isWhole() || kind == Kind.NUMBER || kind == Kind.DECIMAL;
    }

    public boolean isMutable() {
        return !parts.isEmpty() || kind == Kind.RECORD;
    }

    /** Without a decimal's digits. */
    public Type plain() {
        return kind == Kind.DECIMAL ? DECIMAL : this;
    }

    public Type key() {
        return parts.get(0);
    }

    /** The elements of a list or set, or the values of a map. */
    public Type element() {
        return parts.get(parts.size() - 1);
    }

    public Schema schema() {
        return requireNonNull(record);
    }

    /** A field that holds every value of this scalar type. */
    public Field asField(String name) {
        if (kind == Kind.DECIMAL) {
            return whole == ANY ? Field.anyDecimal(name) : Field.decimal(name, Math.max(1, whole + scale), scale);
        }
        return Field.of(name, kind == Kind.NULL ? FieldType.STRING : FieldType.valueOf(kind.name()));
    }

    // Written by hand: the equals and hashCode that Java generates for a record add tens of milliseconds to start-up.
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type
                && kind == type.kind
                && whole == type.whole
                && scale == type.scale
                && parts.equals(type.parts)
                && (record == type.record || Objects.equals(record, type.record));
    }

    @Override
    public int hashCode() {
        return kind.hashCode() + 31 * (scale + 31 * parts.hashCode());
    }

    @Override
    public String toString() {
        return switch (kind) {
            case LIST -> element() + "[]";
            case SET -> "set[" + element() + "]";
            case MAP -> "map[" + key() + ", " + element() + "]";
            case RECORD -> "record " + schema().name();
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }
}
