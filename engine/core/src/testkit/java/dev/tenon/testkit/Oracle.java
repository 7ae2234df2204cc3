package dev.tenon.testkit;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;

/** DuckDB in memory, whose SQL says what the right rows are. */
public final class Oracle implements AutoCloseable {
    private final Connection connection;

    public Oracle() throws SQLException {
        Properties offline = new Properties();
        offline.putAll(Map.of("autoinstall_known_extensions", "false", "threads", "1"));
        connection = DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    /** @param rows tuples of SQL literals */
    public void table(String name, String columns, List<String> rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("create or replace table " + name + " (" + columns + ")");
            if (!rows.isEmpty()) {
                statement.execute("insert into " + name + " values " + String.join(",", rows));
            }
        }
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as its values between commas, null as nothing. */
    public List<String> rows(String query) throws SQLException {
        return rows(connection, query);
    }

    /** As {@link #rows(String)}, in any database. */
    public static List<String> rows(Connection connection, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner(",");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(requireNonNullElse(result.getString(column), ""));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
