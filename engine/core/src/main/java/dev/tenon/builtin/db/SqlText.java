package dev.tenon.builtin.db;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.KeyText;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement with its parameters found. Quoted text and comments are left alone.
 *
 * @param sql the statement with a {@code ?} for each parameter
 * @param parameters for each, the name written as {@code $name} or {@code $"a name"}; empty for a plain {@code ?}
 */
record SqlText(String sql, List<String> parameters) {
    static final Attribute QUERY = Attribute.of("sqlQuery", "Query", Attribute.Kind.SQL, "The SQL statement.");
    static final Attribute QUERY_URL = Attribute.of(
                    "url", "Query file", Attribute.Kind.INPUT_FILE, "A file with the statement; it wins over sqlQuery.")
            .overridingFileOf(QUERY)
            .advanced();

    private static final Pattern START =
            Pattern.compile("['\"`]|--|/\\*|\\?\\??|(?<![\\w$])\\$(?:\\w*+\\$|[\\p{L}_][\\p{L}\\p{N}_]*+|\")");

    /** @param named whether {@code $name} is a parameter */
    static SqlText of(Binder binder, boolean named) {
        Settings settings = binder.settings();
        binder.warnIfHidden(QUERY_URL, QUERY);
        String text = settings.has(QUERY_URL) ? settings.fileText(QUERY_URL, Transforms.CHARSET) : settings.text(QUERY);
        if (text.isBlank()) {
            throw new SettingException(QUERY, "a statement is needed");
        }
        return parse(text, named);
    }

    static SqlText parse(String written, boolean named) {
        String text = written.strip().replaceFirst(";$", "");
        StringBuilder sql = new StringBuilder();
        List<String> parameters = new ArrayList<>();
        Matcher start = START.matcher(text).useTransparentBounds(true);
        int at = 0;
        while (start.region(at, text.length()).find()) {
            String token = start.group();
            sql.append(text, at, start.start());
            at = start.end();
            if (token.equals("?") || (named && token.startsWith("$") && !token.endsWith("$"))) {
                StringBuilder name = new StringBuilder(token.equals("$\"") ? "" : token.substring(1));
                at = token.equals("$\"") ? KeyText.readQuoted(text, at - 1, name) : at;
                parameters.add(name.toString());
                sql.append('?');
            } else {
                String closing =
                        switch (token) {
                            case "--" -> "\n";
                            case "/*" -> "*/";
                            case "$\"" -> "\"";
                            default -> token.length() == 1 || token.endsWith("$") ? token : "";
                        };
                int close = text.indexOf(closing, at);
                at = close < 0 ? text.length() : close + closing.length();
                sql.append(text, start.start(), at);
            }
        }
        return new SqlText(sql.append(text, at, text.length()).toString(), parameters);
    }
}
