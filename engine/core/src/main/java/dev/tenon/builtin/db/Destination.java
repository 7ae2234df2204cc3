package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Load;
import dev.tenon.component.Transfer;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Where a database writer's rows go: into a table, or through a statement. */
interface Destination {
    /** How the rows get there, once the database has been asked about its columns. */
    record Route(RowFit fit, Load load) {}

    /** The input fields that are sent, in the order of the columns or parameters. */
    int[] fields();

    /** In quotes, for messages about a wait. */
    String brief();

    /** For the log, once the database has taken this many rows. */
    Transfer transfer(long rows);

    /** Whether a missing SQLite file is made. */
    default boolean makesFile() {
        return false;
    }

    /**
     * Prepares the database for the rows. Only within the session's {@code run}.
     *
     * @param warning hears of what works, but not as the user may think
     */
    Route open(PhaseTransaction transaction, Wait wait, Consumer<String> warning) throws SQLException;
}
