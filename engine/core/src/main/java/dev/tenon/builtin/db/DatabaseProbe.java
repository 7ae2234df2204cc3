package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.component.Binder;
import dev.tenon.component.DataFault;
import dev.tenon.component.Deferred;
import dev.tenon.component.spi.Databases;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * Asks a database one thing on a thread of its own, read-only. Cancelling the future, or its timeout, ends the
 * connection. It fails with a {@code TenonException} whose message has no password.
 */
public final class DatabaseProbe {
    private static final int TIMEOUT_SECONDS = 30;

    private DatabaseProbe() {}

    /** Logs in, and gives the product's name and version. */
    public static CompletableFuture<String> test(Database database) {
        Path missing = database.file().filter(Files::notExists).orElse(null);
        if (missing != null) {
            return CompletableFuture.failedFuture(new TenonException(
                    "There is no file " + missing + " yet. A writer that creates its table makes it."));
        }
        Session session = new Session(database, true);
        return ask(
                session,
                () -> session.connection().getMetaData().getDatabaseProductName() + " "
                        + session.connection().getMetaData().getDatabaseProductVersion());
    }

    /** The fields of a query's result. Some drivers run a query to describe it, so it must be fit for a preview. */
    public static CompletableFuture<Schema> fields(Database database, String sql) {
        return fields(database, database.dialect().parse(sql, false), true);
    }

    private static CompletableFuture<Schema> fields(Database database, SqlText query, boolean harmless) {
        Session session = new Session(database, true);
        return ask(session, () -> {
            if (harmless) {
                session.requireHarmless(query);
            }
            return SqlValues.fields(session, query);
        });
    }

    /** A SQLite file that is not there yet has no tables. */
    static CompletableFuture<List<Databases.Table>> tables(Database database) {
        if (database.file().filter(Files::notExists).isPresent()) {
            return CompletableFuture.completedFuture(List.of());
        }
        Session session = new Session(database, true);
        return ask(session, () -> new Tables(session).described());
    }

    /** For a node without saved metadata: its fields once the run starts. */
    static Schema fieldsAtStart(Binder binder, Database database, SqlText query) {
        if (!binder.isRunStarting()) {
            throw new Deferred("the query's fields are not saved, so the database is asked when the run starts");
        }
        CompletableFuture<Schema> fields = fields(database, query, binder.isPreview());
        try {
            return fields.get();
        } catch (ExecutionException e) {
            throw new DataFault(new TenonException(Failures.message(requireNonNullElse(e.getCause(), e)), e));
        } catch (InterruptedException e) {
            fields.cancel(false);
            throw new DataFault(new TenonException("the run was cancelled", e));
        }
    }

    private static <T> CompletableFuture<T> ask(Session session, Session.Work<T> work) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    try {
                        answer.complete(session.run(Wait.UNWATCHED, work));
                    } catch (RuntimeException | LinkageError e) {
                        answer.completeExceptionally(e);
                    }
                },
                "tenon-database-probe");
        thread.setDaemon(true);
        thread.start();
        CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .execute(() -> answer.completeExceptionally(
                        new TenonException("the database gave no answer within " + TIMEOUT_SECONDS + " seconds")));
        var unused = answer.whenCompleteAsync((result, failure) -> session.close());
        return answer;
    }
}
