package dev.tenon.language;

import java.util.List;

/**
 * What a component expects of its code.
 *
 * @param entries the functions that the component calls; {@code init}, {@code preExecute}, {@code postExecute} and
 *     {@code getMessage} are always allowed and are not listed
 */
public record Contract(Kind kind, List<Entry> entries) {
    /** {@code transform()} for {@link Instance#transform}, where {@code ALL} means every output. */
    public static final Contract MAP = new Contract(Kind.MAP, List.of(Entry.required("transform", Value.PORTS)));

    /** {@code transform()} for {@link Instance#transform}, where {@code ALL} means output 0. */
    public static final Contract JOIN = new Contract(Kind.JOIN, MAP.entries);

    /**
     * Statements {@code $field = expression} for {@link Instance#transform}. Output 0 gets a field for each statement, so
     * names may repeat. In an expression, {@code $field} is the latest earlier result of that name, else the input's field.
     */
    public static final Contract FORMULAS = new Contract(Kind.FORMULAS, MAP.entries);

    /** One boolean expression, or {@code function filter()}, for {@link Instance#select}. */
    public static final Contract CONDITION =
            new Contract(Kind.CONDITION, List.of(Entry.required("filter", Value.BOOLEAN)));

    public Contract {
        entries = List.copyOf(entries);
    }

    /** Functions that a component calls one at a time, through {@link Instance#call}. */
    public static Contract of(Entry... entries) {
        return new Contract(Kind.CALLS, List.of(entries));
    }

    public enum Kind {
        MAP,
        JOIN,
        FORMULAS,
        CONDITION,
        CALLS
    }

    /** What an entry function takes or gives. */
    public enum Value {
        VOID,
        BOOLEAN,
        INTEGER,
        /** An integer if the function returns one, else null. */
        CODE,
        /** {@code ALL}, {@code SKIP}, {@code STOP}, a port or a list of ports, for {@link Instance#route}. */
        PORTS,
        /** The record that {@link Instance#newAccumulator} makes. */
        ACCUMULATOR
    }

    /** One function that a component calls. Code may leave out its trailing parameters. */
    public record Entry(String name, boolean required, Value result, List<Value> parameters) {
        public static Entry required(String name, Value result, Value... parameters) {
            return new Entry(name, true, result, List.of(parameters));
        }

        public static Entry optional(String name, Value result, Value... parameters) {
            return new Entry(name, false, result, List.of(parameters));
        }
    }
}
