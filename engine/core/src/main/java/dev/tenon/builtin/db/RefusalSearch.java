package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Load;
import dev.tenon.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows and finds out which of them the database refuses. A database takes or refuses many rows as one, and
 * seldom says which was at fault. So a load that is refused is rolled back and tried again in halves, down to single
 * rows. Only within the session's {@code run}.
 */
final class RefusalSearch {
    private final Session session;
    private final Load load;
    private final Wait wait;
    private final boolean findsAll;
    private final boolean canUndo;

    /** @param findsAll whether to go on after the first refused row, and keep all the others */
    RefusalSearch(Session session, Load load, Wait wait, boolean findsAll) throws SQLException {
        this.session = session;
        this.load = load;
        this.wait = wait;
        this.findsAll = findsAll;
        this.canUndo = session.connection().getMetaData().supportsSavepoints();
        if (findsAll && !canUndo) {
            throw new SQLException(
                    "its driver has no savepoints, so refused rows cannot be told from the others; disconnect output 0");
        }
    }

    /** Gives the reason for each refused row, by its position among all of these. */
    SortedMap<Integer, String> write(List<Batch> rows) throws SQLException {
        SortedMap<Integer, String> refused = new TreeMap<>();
        if (!canUndo) {
            load.write(rows);
        } else if (!rows.isEmpty()) {
            SQLException refusal = attempt(rows);
            if (refusal != null) {
                search(Batch.concat(rows), 0, refusal, refused);
            }
        }
        return refused;
    }

    private void search(Batch rows, int first, SQLException refusal, SortedMap<Integer, String> refused)
            throws SQLException {
        if (rows.size() == 1) {
            refused.put(first, session.database().reason(refusal));
            return;
        }
        int[] cuts = {0, rows.size() / 2, rows.size()};
        for (int half = 0; half < 2 && (findsAll || refused.isEmpty()); half++) {
            Batch part = rows.slice(cuts[half], cuts[half + 1]);
            SQLException again = attempt(List.of(part));
            if (again != null) {
                search(part, first + cuts[half], again, refused);
            }
        }
    }

    /** Null if the rows are in. Otherwise none of them is. */
    private @Nullable SQLException attempt(List<Batch> rows) throws SQLException {
        Connection connection = session.connection();
        session.restartWait(wait);
        Savepoint before = connection.setSavepoint();
        SQLException refusal = null;
        try {
            load.write(rows);
        } catch (SQLException e) {
            refusal = Database.innermost(e);
            if (!session.dialect().isRefusal(refusal) || !undo(before)) {
                throw e;
            }
        }
        connection.releaseSavepoint(before);
        return refusal;
    }

    /** False if the refusal has ended the whole transaction, or if the database warns that it could not undo everything. */
    private boolean undo(Savepoint before) {
        try {
            session.connection().clearWarnings();
            session.connection().rollback(before);
            return session.connection().getWarnings() == null;
        } catch (SQLException gone) {
            return false;
        }
    }
}
