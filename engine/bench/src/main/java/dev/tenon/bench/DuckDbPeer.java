package dev.tenon.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Runs one statement in DuckDB through JDBC, on as many threads as Tenon takes. */
final class DuckDbPeer {
    private DuckDbPeer() {}

    public static void main(String[] statement) throws SQLException {
        Properties settings = new Properties();
        settings.put("threads", String.valueOf(Runtime.getRuntime().availableProcessors()));
        settings.put("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement query = connection.createStatement()) {
            query.execute(statement[0]);
        }
    }
}
