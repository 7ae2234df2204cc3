package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** A database for the tests. The servers' JDBC URLs come from the environment, which {@code .ci/databases} sets. */
enum Server {
    SQLITE,
    POSTGRES,
    FIREBIRD,
    MARIADB;

    String url(Path folder) {
        if (this == SQLITE) {
            return "jdbc:sqlite:" + folder.resolve("test.db");
        }
        String variable = "TENON_" + name() + "_URL";
        String url = System.getenv(variable);
        if (url == null) {
            assertThat(System.getenv("CI"))
                    .as("CI, while %s is not set", variable)
                    .isNotEqualTo("true");
            System.err.println(
                    "Skipped: " + variable + " is not set. Run .ci/databases mvn verify to include this test.");
            Assumptions.abort(variable + " is not set");
        }
        return url;
    }

    /** Runs the statements, and gives the first value of each row of the last. */
    List<String> execute(Path folder, String... statements) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection =
                        DriverManager.getConnection(url(folder) + (this == FIREBIRD ? "&encoding=UTF8" : ""));
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                if (statement.execute(sql)) {
                    for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                        values.add(rows.getString(1));
                    }
                }
            }
        }
        return values;
    }

    static String newName() {
        return "t" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** A name in the quotes of this database. */
    String quoted(String name) {
        return this == MARIADB ? '`' + name + '`' : '"' + name + '"';
    }

    /** Makes a table, and gives its name, which no other test uses. */
    String table(Path folder, String columns, String... rows) throws SQLException {
        String name = newName();
        execute(folder, "create table " + name + " (" + columns + ")");
        execute(
                folder,
                Arrays.stream(rows)
                        .map(row -> "insert into " + name + " values (" + row + ")")
                        .toArray(String[]::new));
        return name;
    }
}
