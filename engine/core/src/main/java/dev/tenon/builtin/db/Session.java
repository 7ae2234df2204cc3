package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.dialect.OpenConnection;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.TenonException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One connection, opened when it is first used. One thread works on it at a time, and any thread may close it. The
 * methods of {@link OpenConnection} are for use within {@link #run} only.
 */
final class Session implements OpenConnection {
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
    private final Watchdog watchdog = new Watchdog(this::startClosing);
    private final CompletableFuture<Boolean> disconnected = new CompletableFuture<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable Connection connection;

    Session(Database database, boolean readOnly) {
        this.database = database;
        this.readOnly = readOnly;
    }

    Database database() {
        return database;
    }

    Dialect dialect() {
        return database.dialect();
    }

    /** Connects if need be, and blocks until the work is done. A failure names the database and no password. */
    <T> T run(Wait wait, Work<T> work) {
        working.lock();
        try {
            if (closed.get()) {
                throw new CancellationException();
            }
            watchdog.begin(wait);
            if (connection == null) {
                connection = database.connect(readOnly, wait.timeout(), sockets);
            }
            T result = work.run();
            // Some drivers hand back what they have when they are cancelled, which must not pass for the whole answer.
            if (closed.get()) {
                throw new SQLException("it was cancelled");
            }
            return result;
        } catch (SQLException e) {
            if (watchdog.hasExpired()) {
                throw new TenonException(
                        "the database gave no answer to " + wait.statement() + " within "
                                + BigDecimal.valueOf(wait.timeout().toMillis(), 3)
                                        .stripTrailingZeros()
                                        .toPlainString() + " s, the queryTimeout",
                        e);
            }
            throw database.failure(connection == null ? "cannot connect to" : "the statement failed on", e);
        } finally {
            watchdog.end();
            working.unlock();
        }
    }

    /** Within {@link #run}: the database has answered, so the wait for its next answer starts now. */
    void restartWait(Wait wait) {
        watchdog.begin(wait);
    }

    /** Fails unless it is certain that the query changes nothing. Call it before a preview runs the query. */
    void requireHarmless(SqlText query) throws SQLException {
        dialect().previewHazard(this, query).ifPresent(hazard -> {
            throw new TenonException(
                    "a preview does not run this statement, because " + hazard + ". Run the graph to see its rows");
        });
    }

    @Override
    public Connection connection() {
        return requireNonNull(connection);
    }

    @Override
    public PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(sql);
        statements.add(statement);
        return statement;
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statements.add(statement);
            try {
                statement.setEscapeProcessing(false);
                statement.execute(sql);
            } finally {
                statements.remove(statement);
            }
        }
    }

    /** Rolls back and disconnects. A login or work in progress is cancelled; a server that does not answer is not waited for. */
    void close() {
        closeWithin(CLOSE_MILLIS);
    }

    /** As {@link #close}, but waits until the server has rolled back, or its time of grace is over. */
    void closeAndWait() {
        closeWithin(TimeUnit.SECONDS.toMillis(GRACE_SECONDS));
    }

    private void closeWithin(long millis) {
        startClosing();
        disconnected
                .copy()
                .completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    private void startClosing() {
        if (closed.getAndSet(true)) {
            return;
        }
        watchdog.close();
        if (connection == null) {
            sockets.close();
        } else {
            CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS).execute(this::cutOff);
        }
        Thread closer = new Thread(this::disconnect, "tenon-disconnect");
        closer.setDaemon(true);
        closer.start();
    }

    private void cutOff() {
        sockets.close();
        Connection open = connection;
        try {
            if (open != null) {
                open.abort(Runnable::run);
            }
        } catch (SQLException unsupported) {
            // The thread that waits is a daemon, so it holds nothing up.
        }
    }

    private void disconnect() {
        cancelWork();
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
            disconnected.complete(true);
        }
    }

    private void cancelWork() {
        boolean busy = working.isLocked();
        for (Statement statement : busy ? statements : List.<Statement>of()) {
            try {
                statement.cancel();
            } catch (SQLException over) {
                // It has ended by itself, or the connection is gone.
            }
        }
        Connection open = connection;
        try {
            if (open != null && (busy || readOnly)) {
                dialect().interrupt(open, readOnly);
            }
        } catch (SQLException gone) {
            // There is then nothing left to interrupt.
        }
    }
}
