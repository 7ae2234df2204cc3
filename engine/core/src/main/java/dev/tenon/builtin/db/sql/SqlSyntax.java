package dev.tenon.builtin.db.sql;

import dev.tenon.component.KeyText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a database quotes text and names, and writes comments. A {@code ?} or {@code ;} inside those means nothing. */
public enum SqlSyntax {
    STANDARD("`[^`]*+`?|\\$(?<tag>\\w*+)\\$.*?(?:\\$\\k<tag>\\$|\\z)", "--[^\\n]*+"),
    POSTGRES("[eE]'(?:[^'\\\\]++|\\\\.|'')*+'?|\\$(?<tag>\\w*+)\\$.*?(?:\\$\\k<tag>\\$|\\z)", "--[^\\n]*+"),
    SQLITE("`[^`]*+`?|\\[[^]]*+]?", "--[^\\n]*+"),
    FIREBIRD("[qQ]'(?:\\{.*?}|\\(.*?\\)|\\[.*?]|<.*?>|(?<tag>.).*?\\k<tag>)'", "--[^\\n]*+"),
    MARIADB(
            "`(?:[^`]++|``)*+`?|'(?:[^'\\\\]++|\\\\.|'')*+'?|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"?",
            "(?:#|--(?=\\s|\\z))[^\\n]*+");

    private final Pattern token;

    /** @param ownQuotes the ways to quote that come before the standard's two */
    SqlSyntax(String ownQuotes, String lineComment) {
        token = Pattern.compile(
                "(?<blank>\\s++|" + lineComment + ")|(?<comment>/\\*)"
                        + "|(?<quoted>" + ownQuotes + "|'(?:[^']++|'')*+'?|\"(?:[^\"]++|\"\")*+\"?)"
                        + "|(?<named>\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+|(?=\")))"
                        + "|(?<word>[\\p{L}\\p{N}_][\\p{L}\\p{N}_$]*+)|\\?\\?|<=>|<=|>=|<>|!=|==|.",
                Pattern.DOTALL);
    }

    /** @param named whether {@code $name} and {@code $"a name"} are parameters */
    List<SqlToken> tokens(String text, boolean named) {
        List<SqlToken> tokens = new ArrayList<>();
        Matcher next = token.matcher(text);
        for (int at = 0, end;
                at < text.length() && next.region(at, text.length()).lookingAt();
                at = end) {
            end = next.end();
            if (named && next.group("named") != null) {
                StringBuilder name = new StringBuilder(next.group().substring(1));
                end = name.isEmpty() ? KeyText.readQuoted(text, end, name) : end;
                tokens.add(new SqlToken(SqlToken.Kind.PARAMETER, name.toString(), at));
            } else if (next.group("comment") != null) {
                end = endOfComment(text, end);
                // MariaDB and MySQL run what stands in a comment that starts with an exclamation mark.
                boolean runs = this == MARIADB && (text.startsWith("/*!", at) || text.startsWith("/*M!", at));
                tokens.add(new SqlToken(
                        runs ? SqlToken.Kind.HIDDEN_CODE : SqlToken.Kind.BLANK, text.substring(at, end), at));
            } else if (next.group().equals("?")) {
                tokens.add(new SqlToken(SqlToken.Kind.PARAMETER, "", at));
            } else {
                SqlToken.Kind kind = next.group("blank") != null
                        ? SqlToken.Kind.BLANK
                        : next.group("quoted") != null
                                ? SqlToken.Kind.QUOTED
                                : next.group("word") != null ? SqlToken.Kind.WORD : SqlToken.Kind.SYMBOL;
                tokens.add(new SqlToken(kind, next.group(), at));
            }
        }
        return tokens;
    }

    /** Only PostgreSQL nests comments. */
    private int endOfComment(String text, int from) {
        int at = from;
        for (int depth = 1; depth > 0 && at < text.length(); ) {
            int change = text.startsWith("*/", at) ? -1 : this == POSTGRES && text.startsWith("/*", at) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }
}
