package dev.tenon.designer.inspector;

import dev.tenon.component.spi.Databases;
import dev.tenon.language.Span;
import dev.tenon.language.editing.Editing;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Completes the names of tables, and of the columns of those tables that the statement mentions. */
final class SqlCompletions {
    private static final Pattern WORD = Pattern.compile("(?<![$\\p{L}\\d_])[\\p{L}\\d_]*$");
    private static final Pattern BEFORE_TABLE = Pattern.compile("(?i)\\b(?:from|join|into|update|table)\\s+$");

    private SqlCompletions() {}

    static List<Editing.Completion> at(String text, int offset, List<Databases.Table> tables) {
        Matcher word = WORD.matcher(text).region(0, offset);
        if (!word.find()) {
            return List.of();
        }
        Span typed = new Span(word.start(), offset);
        String statement = text.toLowerCase(Locale.ROOT);
        List<Databases.Table> mentioned = tables.stream()
                .filter(table -> statement.contains(table.name().toLowerCase(Locale.ROOT)))
                .toList();
        Stream<Editing.Completion> offers =
                BEFORE_TABLE.matcher(text).region(0, word.start()).find()
                        ? tables.stream().map(table -> offer(table.name(), "table", table.sql(), typed))
                        : (mentioned.isEmpty() ? tables : mentioned)
                                .stream()
                                        .flatMap(table -> table.columns().stream()
                                                .map(column -> offer(
                                                        column.name(),
                                                        table.name() + " · " + column.type(),
                                                        column.sql(),
                                                        typed)));
        return offers.filter(offer -> offer.label()
                        .regionMatches(true, 0, word.group(), 0, word.group().length()))
                .toList();
    }

    private static Editing.Completion offer(String name, String detail, String sql, Span typed) {
        return new Editing.Completion(Editing.Completion.Kind.FIELD, name, detail, "", sql, typed);
    }
}
