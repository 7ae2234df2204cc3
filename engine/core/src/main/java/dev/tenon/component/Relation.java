package dev.tenon.component;

/** How a setting bears on another setting or on a port. {@link Attribute} has a method that adds each. */
public sealed interface Relation {
    /**
     * The setting names a file that holds the text of another setting.
     *
     * @param wins whether the file is used even if the other setting has a value
     */
    record FileOf(String setting, boolean wins) implements Relation {}

    /** Where the setting is absent, a flag from older graphs that is {@code true} stands for this value. */
    record OlderFlag(String flag, String value) implements Relation {}

    /** Rows leave on this output only while the setting has this value, so only then does the canvas offer it. */
    record OpensOutput(String value, int output) implements Relation {}

    /** This setting names the fields to keep, and the other instead names those to drop. One form edits both. */
    record Complement(String setting) implements Relation {}

    /**
     * This setting of a join chooses among a master's matches. With two others it can pick the best match or make an as-of
     * join, and the form offers those as further choices.
     *
     * @param first its value that uses only the first match
     * @param order the setting that orders the matches
     */
    record PicksMatch(String first, String order, String condition) implements Relation {}
}
