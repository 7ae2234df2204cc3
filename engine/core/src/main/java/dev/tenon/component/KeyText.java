package dev.tenon.component;

import dev.tenon.data.TenonException;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a key setting, before its names are looked up: groups between {@code #}, items between {@code ;},
 * {@code |} or {@code :}, and in an item one name or two around {@code =}.
 */
public final class KeyText {
    private static final Pattern DIRECTION = Pattern.compile("\\(\\s*([adAD])\\s*\\)\\s*$");

    /**
     * A field as written; the name is empty where a side of {@code =} is.
     *
     * @param name without {@code $} and quotes; it may start with a port or record and a dot
     * @param descending null if no direction is given
     * @param span where it stands in the text, without its direction
     */
    public record Name(String name, @Nullable Boolean descending, Span span) {}

    /** @param right null if the item has no {@code =} */
    public record Item(Name left, @Nullable Name right) {}

    private final String text;
    private int at;

    private KeyText(String text) {
        this.text = text;
    }

    /**
     * The groups, without empty ones at the end.
     *
     * @throws TenonException if a quote is not closed or an item has two {@code =}
     */
    public static List<List<Item>> parse(String text) {
        return new KeyText(text).groups();
    }

    /** How a key names this field: {@code $id} or {@code $"Order Date"}. */
    public static String reference(String field) {
        return Spelling.member(field).startsWith(".")
                ? "$" + field
                : "$\"" + field.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The key's names for a node's summary. */
    public static String summary(String text) {
        return text.replaceAll("\\$|\"|\\(a\\)|[;#\\s]+$", "")
                .replaceAll("(?<![^;#])([^;#=]+)=\\1(?![^;#])", "$1")
                .replace(";", ", ")
                .replace("#", " / ");
    }

    /** Reads a name in quotes that starts at {@code from} into {@code name}, and returns where it ends. */
    public static int readQuoted(String text, int from, StringBuilder name) {
        for (int i = from + 1; i < text.length(); i++) {
            if (text.charAt(i) == '"') {
                return i + 1;
            }
            name.append(text.charAt(text.charAt(i) == '\\' && i + 1 < text.length() ? ++i : i));
        }
        throw new TenonException("the quote at character " + (from + 1) + " is not closed");
    }

    private List<List<Item>> groups() {
        List<List<Item>> groups = new ArrayList<>();
        List<Item> group = new ArrayList<>();
        for (; at <= text.length(); at++) {
            Name left = name();
            Name right = null;
            if (peek() == '=') {
                at++;
                right = name();
                if (peek() == '=') {
                    throw new TenonException("an item has more than one =, at character " + (at + 1));
                }
            }
            if (!left.name.isEmpty() || right != null) {
                group.add(new Item(left, right));
            }
            if (peek() == '#') {
                groups.add(group);
                group = new ArrayList<>();
            }
        }
        while (!groups.isEmpty() && groups.get(groups.size() - 1).isEmpty()) {
            groups.remove(groups.size() - 1);
        }
        return groups;
    }

    private Name name() {
        while (Character.isWhitespace(peek())) {
            at++;
        }
        int start = at;
        at += peek() == '$' ? 1 : 0;
        StringBuilder name = new StringBuilder();
        int plain = at;
        while ("#;|:=".indexOf(peek()) < 0) {
            if (peek() == '"') {
                at = readQuoted(text, at, name.append(text, plain, at));
                plain = at;
            } else {
                at++;
            }
        }
        Matcher direction = DIRECTION.matcher(text).region(plain, at);
        boolean directed = direction.find();
        String rest = text.substring(plain, directed ? direction.start() : at).stripTrailing();
        at += text.startsWith(":=", at) ? 1 : 0;
        return new Name(
                name + rest,
                directed ? (Boolean) direction.group(1).equalsIgnoreCase("d") : null,
                new Span(start, plain + rest.length()));
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '#';
    }
}
