package dev.tenon.builtin.db.sql;

import dev.tenon.data.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One statement, split into tokens so that its parameters and keywords can be told from quoted text and comments. */
public final class SqlText {
    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "table", "show", "(");

    private final List<SqlToken> all;

    /** The tokens that are not blank. Positions in this package count these. */
    private final List<SqlToken> code;

    SqlText(List<SqlToken> tokens) {
        int end = tokens.size();
        while (end > 0
                && (tokens.get(end - 1).kind() == SqlToken.Kind.BLANK
                        || tokens.get(end - 1).key().equals(";"))) {
            end--;
        }
        all = tokens.subList(0, end);
        code = all.stream().filter(token -> token.kind() != SqlToken.Kind.BLANK).toList();
    }

    /** @param named whether {@code $name} and {@code $"a name"} are parameters */
    public static SqlText parse(String text, SqlSyntax syntax, boolean named) {
        return new SqlText(syntax.tokens(text, named));
    }

    /** The statement with a {@code ?} for each parameter. */
    public String sql() {
        return rewritten(Map.of());
    }

    /** For each parameter, the name of its field; empty for a plain {@code ?}. */
    public List<String> parameters() {
        return parameterPositions()
                .mapToObj(position -> code.get(position).text())
                .toList();
    }

    /** The first word, in small letters. */
    public String verb() {
        return key(0);
    }

    /** Whether it is a single statement that starts as a query does, with no code hidden in comments. */
    public boolean isOneQuery() {
        return QUERY_STARTS.contains(verb())
                && isSingle()
                && code.stream().noneMatch(token -> token.kind() == SqlToken.Kind.HIDDEN_CODE);
    }

    /** Whether it begins or ends a transaction. A rollback to a savepoint does neither. */
    public boolean controlsTransaction() {
        return switch (verb()) {
            case "commit", "end", "abort" -> true;
            case "rollback" -> !has("to");
            case "begin" -> isSingle();
            case "start" -> key(1).equals("transaction");
            default -> verb().equals("set") && names().contains("AUTOCOMMIT");
        };
    }

    public boolean isSingle() {
        return !has(";");
    }

    /** Whether these words or symbols follow each other somewhere, outside quotes and comments. */
    public boolean has(String... keys) {
        return IntStream.range(0, code.size())
                .anyMatch(start -> IntStream.range(0, keys.length)
                        .allMatch(i -> key(start + i).equals(keys[i])));
    }

    /** Every word and quoted name, in capitals. */
    public Set<String> names() {
        return code.stream()
                .filter(SqlToken::isName)
                .map(token -> token.name().toUpperCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    /** The start of the statement on one line, for a message. */
    public String brief() {
        return Values.quoted(oneLine());
    }

    /** The statement with a space for each line break and comment. */
    public String oneLine() {
        return all.stream()
                .map(token -> token.kind() == SqlToken.Kind.BLANK ? " " : token.sql())
                .collect(Collectors.joining())
                .strip();
    }

    IntStream parameterPositions() {
        return IntStream.range(0, code.size())
                .filter(position -> code.get(position).kind() == SqlToken.Kind.PARAMETER);
    }

    int size() {
        return code.size();
    }

    SqlToken token(int position) {
        return code.get(position);
    }

    /** Empty before the start and after the end. */
    String key(int position) {
        return position >= 0 && position < code.size() ? code.get(position).key() : "";
    }

    /** The position after a name that may have dots, as {@code sales."Order Date"}; {@code from} if none starts there. */
    int endOfName(int from) {
        int at = from;
        while (at < code.size() && code.get(at).isName() && key(at + 1).equals(".")) {
            at += 2;
        }
        return at < code.size() && code.get(at).isName() ? at + 1 : from;
    }

    String text(int from, int to) {
        return code.subList(from, to).stream().map(SqlToken::sql).collect(Collectors.joining());
    }

    /** The statement with other text at some positions. */
    String rewritten(Map<Integer, String> changes) {
        StringBuilder sql = new StringBuilder();
        int position = 0;
        for (SqlToken token : all) {
            sql.append(
                    token.kind() == SqlToken.Kind.BLANK ? token.text() : changes.getOrDefault(position++, token.sql()));
        }
        return sql.toString().strip();
    }
}
