package dev.tenon.builtin.db;

import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import java.time.Duration;

/** The settings that the database components share. */
final class SqlSettings {
    static final Attribute QUERY = Attribute.of("sqlQuery", "Query", Attribute.Kind.SQL, "The SQL statement.");
    static final Attribute QUERY_URL = Attribute.of(
                    "url", "Query file", Attribute.Kind.INPUT_FILE, "A file with the statement; it wins over sqlQuery.")
            .overridingFileOf(QUERY)
            .advanced();
    static final Attribute TIMEOUT = Attribute.of(
                    "queryTimeout",
                    "Timeout",
                    Attribute.Kind.TEXT,
                    "The longest wait for one answer of the database, such as 30s or 5m; a bare number is seconds. Without it, no limit.")
            .advanced();

    private SqlSettings() {}

    /** The SQL of the file, or else of the setting. */
    static String text(Binder binder) {
        Settings settings = binder.settings();
        binder.warnIfHidden(QUERY_URL, QUERY);
        String text = settings.has(QUERY_URL) ? settings.fileText(QUERY_URL, Transforms.CHARSET) : settings.text(QUERY);
        if (text.isBlank()) {
            throw new SettingException(QUERY, "a statement is needed");
        }
        return text;
    }

    /** The statement of a node that only reads. A second one could end the read-only transaction. */
    static SqlText query(String text, Database database) {
        SqlText query = database.dialect().parse(text, false);
        if (!query.isSingle()
                && !query.verb().equals("execute")
                && !database.dialect().driverClass().isEmpty()) {
            throw new SettingException(QUERY, "it must be one statement; DB_EXECUTE runs a script");
        }
        return query;
    }

    /** Zero for no limit. */
    static Duration timeout(Settings settings) {
        String text = settings.text(TIMEOUT);
        return text.isEmpty()
                ? Duration.ZERO
                : text.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(text)) : settings.duration(TIMEOUT);
    }
}
