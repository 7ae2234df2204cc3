package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One connection, opened when it is first used. One thread works on it at a time, and any thread may close it. */
final class Session {
    /** Work on the connection. */
    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    private static final long CLOSE_MILLIS = 100;

    /** How long a server gets to take a cancel and a rollback, before its sockets are closed. */
    private static final long GRACE_SECONDS = 5;

    private final Database database;
    private final boolean readOnly;
    private final ReentrantLock working = new ReentrantLock();
    private final List<Statement> statements = new CopyOnWriteArrayList<>();
    private final Sockets sockets = new Sockets();
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    Session(Database database, boolean readOnly) {
        this.database = database;
        this.readOnly = readOnly;
    }

    Database database() {
        return database;
    }

    /** Connects if need be, and blocks until the work is done. A failure names the database and no password. */
    <T> T run(Work<T> work) {
        working.lock();
        try {
            if (closed) {
                throw new CancellationException();
            }
            if (connection == null) {
                connection = database.connect(readOnly, sockets);
            }
            return work.run();
        } catch (SQLException e) {
            throw database.failure(connection == null ? "cannot connect to" : "the statement failed on", e);
        } finally {
            working.unlock();
        }
    }

    /** Only within {@link #run}. */
    Connection connection() {
        return requireNonNull(connection);
    }

    /** Only within {@link #run}. The statement lives as long as the session. */
    PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(sql);
        statements.add(statement);
        return statement;
    }

    /** Rolls back and disconnects. A login or work in progress is cancelled; a server that does not answer is not waited for. */
    void close() {
        closed = true;
        if (connection == null) {
            sockets.close();
        } else {
            CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS).execute(sockets::close);
        }
        Thread closer = new Thread(this::disconnect, "tenon-disconnect");
        closer.setDaemon(true);
        closer.start();
        try {
            closer.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void disconnect() {
        for (Statement statement : working.isLocked() ? statements : List.<Statement>of()) {
            try {
                statement.cancel();
            } catch (SQLException over) {
                // It has ended by itself, or the connection is gone.
            }
        }
        working.lock();
        try (Connection open = connection) {
            if (open != null) {
                open.rollback();
            }
        } catch (SQLException gone) {
            // The server rolls back what a lost connection left.
        } finally {
            connection = null;
            working.unlock();
        }
    }
}
