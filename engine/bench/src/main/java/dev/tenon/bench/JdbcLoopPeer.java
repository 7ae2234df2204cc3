package dev.tenon.bench;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The plain way to join a file to a database: one prepared query for each row. */
final class JdbcLoopPeer {
    private JdbcLoopPeer() {}

    /** @param arguments the JDBC URL, the masters' file and the file to write */
    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                PreparedStatement query = connection.prepareStatement("select name from tenon_bench where id = ?");
                BufferedReader in = Files.newBufferedReader(Path.of(arguments[1]));
                BufferedWriter out = Files.newBufferedWriter(Path.of(arguments[2]))) {
            out.write(in.readLine() + ",name\n");
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                query.setInt(1, Integer.parseInt(line.substring(line.indexOf(',') + 1)));
                try (ResultSet result = query.executeQuery()) {
                    while (result.next()) {
                        out.write(line + "," + result.getString(1) + "\n");
                    }
                }
            }
        }
    }
}
