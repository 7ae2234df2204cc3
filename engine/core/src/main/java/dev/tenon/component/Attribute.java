package dev.tenon.component;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One setting of a component.
 *
 * @param defaultValue what an absent or empty setting means; empty if there is no default
 * @param choices the values of a {@link Kind#CHOICE}, {@link Kind#FLAGS} or {@link Kind#JOIN_TYPE} with their labels
 * @param relations how it bears on other settings and on ports
 */
public record Attribute(
        String name,
        String label,
        Kind kind,
        String help,
        String defaultValue,
        List<Choice> choices,
        Set<Trait> traits,
        List<Relation> relations) {

    /** What a value is, which decides its editor and how it is validated. */
    public enum Kind {
        TEXT,
        /** Text in which {@code \t}, {@code \n} and the like stand for their characters. */
        ESCAPED_TEXT,
        INTEGER,
        DECIMAL,
        BOOLEAN,
        CHOICE,
        /** Any of the choices, separated by {@code ;}. */
        FLAGS,
        CHARSET,
        /** A path or a glob. */
        INPUT_FILE,
        OUTPUT_FILE,
        /** One choice for all lookups, or one per lookup separated by {@code #}. */
        JOIN_TYPE,
        /** {@code master=lookup} pairs, a {@code #} group per lookup. */
        HASH_KEY,
        /** Fields with directions, a {@code #} group per input. */
        MERGE_KEY,
        /** One field of input 0. */
        FIELD,
        /** One field of input 1. */
        LOOKUP_FIELD,
        /** Fields of input 0, separated by {@code ;}. */
        FIELDS,
        /** Fields with directions: of input 0, or with {@link Trait#PER_LOOKUP} of the lookup. */
        SORT_KEY,
        /** {@code $out:=function($in)} items, over the groups that the node's first {@link #FIELDS} setting makes. */
        MAPPING,
        /** One {@code function($in)}, as in an item of a {@link #MAPPING}. */
        MEASURE,
        /** Fields of input 0 in a new order, some under new names: {@code $a;$b:=$old}. */
        SELECTION,
        /** Lines of {@code $field = expression}. */
        FORMULAS,
        /** Fields of the inputs that are stacked under another name: {@code $qty:=$1.amount}. */
        STACKING,
        /** Functions in the transform language. */
        CODE,
        /** One expression in the transform language. */
        EXPRESSION,
        SQL,
        /** The id of one of the graph's {@code Metadata} elements. */
        METADATA,
        /** The id or name of one of the graph's lookup tables. */
        LOOKUP_TABLE,
        /** A connection's id or a URL. */
        CONNECTION,
        /** The name of a table in the database of the node's connection. */
        TABLE
    }

    /** How an attribute is treated beyond its kind. */
    public enum Trait {
        /** A node without a value is an error. */
        REQUIRED,
        /** It decides which rows come out, so the designer writes it even at its default. */
        DECIDES_ROWS,
        /** Seldom needed; forms fold it away. */
        ADVANCED,
        /** With several lookups there is one per lookup: {@code condition1}, {@code condition2}. */
        PER_LOOKUP,
        /** A flag that the designer switches on in new nodes, while files that lack it keep its default. */
        ON_IN_NEW_NODES,
        /** Where it is absent the metadata may decide, so the designer writes its default only into new nodes. */
        METADATA_MAY_DECIDE,
        /** A reader's setting that cannot change its fields, so the saved ones are not inferred again. */
        KEEPS_FIELDS,
        /** A file in which the node keeps something for the next run, and no rows. */
        KEEPS_STATE,
        /** Code that assigns output fields, which the designer can also show as a mapping. */
        ASSIGNS_FIELDS,
        /** Code that the designer starts as a transform that passes on every input field. */
        PREFILLED,
        /** The metadata of a join's lookup rows, which come from a server and not along an edge. */
        LOOKUP_METADATA,
        /** A {@link Kind#MERGE_KEY} whose inputs need not be sorted by it. */
        ANY_ORDER,
        /** Text that is the name of a field which the node adds to its output. */
        NAMES_OUTPUT,
        /** The name of a writer's part of its file, such as a sheet. Writers with different parts can fill one file. */
        NAMES_PART,
        /** A reader's flag that lets the files of a glob have different columns. */
        STACKS_FILES,
        /** The program that the node starts. The designer shows it when it asks for the user's consent. */
        COMMAND_LINE
    }

    /** A value and its label in the window. Values match in any letter case. */
    public record Choice(String value, String label) {}

    /** A setting without relations. */
    public Attribute(
            String name,
            String label,
            Kind kind,
            String help,
            String defaultValue,
            List<Choice> choices,
            Set<Trait> traits) {
        this(name, label, kind, help, defaultValue, choices, traits, List.of());
    }

    public static Attribute of(String name, String label, Kind kind, String help) {
        return new Attribute(name, label, kind, help, "", List.of(), Set.of());
    }

    public static Attribute flag(String name, String label, boolean byDefault, String help) {
        return of(name, label, Kind.BOOLEAN, help).byDefault(String.valueOf(byDefault));
    }

    public Attribute byDefault(String value) {
        return new Attribute(name, label, kind, help, value, choices, traits, relations);
    }

    public Attribute choice(String value, String choiceLabel) {
        List<Choice> more = new ArrayList<>(choices);
        more.add(new Choice(value, choiceLabel));
        return new Attribute(name, label, kind, help, defaultValue, List.copyOf(more), traits, relations);
    }

    public Attribute required() {
        return with(Trait.REQUIRED);
    }

    public Attribute decidesRows() {
        return with(Trait.DECIDES_ROWS);
    }

    public Attribute advanced() {
        return with(Trait.ADVANCED);
    }

    public Attribute with(Trait trait) {
        Set<Trait> more = new HashSet<>(traits);
        more.add(trait);
        return new Attribute(name, label, kind, help, defaultValue, choices, Set.copyOf(more), relations);
    }

    /** This setting names a file with the text of the other, for when that is empty. An export copies the text in. */
    public Attribute fileOf(Attribute text) {
        return related(new Relation.FileOf(text.name, false));
    }

    /** As {@link #fileOf}, but the file is used even if the other setting has a value. */
    public Attribute overridingFileOf(Attribute text) {
        return related(new Relation.FileOf(text.name, true));
    }

    /** See {@link Relation.OlderFlag}. Of several flags that are true, the first that is declared counts. */
    public Attribute olderFlag(Attribute flag, String value) {
        return related(new Relation.OlderFlag(flag.name, value));
    }

    /** See {@link Relation.OpensOutput}. */
    public Attribute opensOutput(String value, int output) {
        return related(new Relation.OpensOutput(value, output));
    }

    /** See {@link Relation.Complement}. */
    public Attribute complementedBy(Attribute dropped) {
        return related(new Relation.Complement(dropped.name));
    }

    /** See {@link Relation.PicksMatch}. */
    public Attribute picksMatch(String first, Attribute order, Attribute condition) {
        return related(new Relation.PicksMatch(first, order.name, condition.name));
    }

    /** The same attribute under another name, for numbered and older spellings. */
    public Attribute named(String otherName) {
        return new Attribute(otherName, label, kind, help, defaultValue, choices, traits, relations);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public <R extends Relation> List<R> relations(Class<R> kind) {
        return relations.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Whether it names a file with the text of another setting, such as code, and not a file of rows. */
    public boolean isFileOfText() {
        return !relations(Relation.FileOf.class).isEmpty();
    }

    private Attribute related(Relation relation) {
        List<Relation> more = new ArrayList<>(relations);
        more.add(relation);
        return new Attribute(name, label, kind, help, defaultValue, choices, traits, List.copyOf(more));
    }
}
