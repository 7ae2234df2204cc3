package dev.tenon.builtin.db.dialect;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A connection whose statements can be cancelled from another thread. */
public interface OpenConnection {
    Connection connection();

    /** The statement lives as long as the connection. */
    PreparedStatement prepare(String sql) throws SQLException;

    /** Runs a statement without parameters, and drops any rows that it gives. */
    void execute(String sql) throws SQLException;

    /** The rows of a small query about the database itself, as texts; a null is empty. */
    default List<List<String>> texts(String sql, String... parameters) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (PreparedStatement query = connection().prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                query.setString(i + 1, parameters[i]);
            }
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(requireNonNullElse(result.getString(column), ""));
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }
}
