package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.component.Binder;
import dev.tenon.component.Catalog;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Transaction;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.graph.GraphNode;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one transaction that a phase's scripts and writers have on a database. On two connections they could wait for
 * each other's locks for ever. Unless a method says otherwise, call it within the session's {@code run}.
 */
final class PhaseTransaction implements Transaction {
    /** How long a failed run waits to take back a table that it made. */
    private static final Duration DROP_TIMEOUT = Duration.ofSeconds(10);

    private final Session session;
    private final Map<String, CompletableFuture<Boolean>> scripts = new ConcurrentHashMap<>();
    private final Set<String> emptied = new HashSet<>();

    /** Tables that had to be made outside the transaction. */
    private final List<String> madeTables = new CopyOnWriteArrayList<>();

    private volatile @Nullable Path madeFile;
    private boolean begun;
    private boolean changedRows;
    private boolean uncommittedStructure;

    /**
     * Where one node's changes go.
     *
     * @param earlierScripts the ids of the scripts that must have run before the node starts
     */
    record Place(Database database, int phase, List<String> earlierScripts) {
        /** A phase's scripts run in the order of the graph file, and before its writers. */
        static Place of(Binder binder) {
            Database database = Database.of(binder);
            boolean script = DbExecute.isScript(binder.node());
            return new Place(
                    database,
                    binder.node().phase(),
                    neighbours(binder, database)
                            .takeWhile(node ->
                                    !script || !node.id().equals(binder.node().id()))
                            .filter(DbExecute::isScript)
                            .map(GraphNode::id)
                            .toList());
        }

        /** The nodes of the phase that use this database, the bound one among them. */
        static Stream<GraphNode> neighbours(Binder binder, Database database) {
            return binder.nodesOfPhase().stream().filter(node -> {
                try {
                    String connection =
                            Catalog.installed().settings(node, binder.project()).text(Database.CONNECTION);
                    return !connection.isEmpty()
                            && Database.of(binder.graph(), binder.project(), connection)
                                    .identity()
                                    .equals(database.identity());
                } catch (TenonException reportedAtThatNode) {
                    return false;
                }
            });
        }
    }

    private PhaseTransaction(Database database) {
        this.session = new Session(database, false);
    }

    /** Any thread. */
    static PhaseTransaction of(Place place, OperatorContext context) {
        if (context.isPreview()) {
            throw new TenonException("it changes a database, which a preview never does");
        }
        return context.shared(PhaseTransaction.class, place.phase + " " + place.database.identity(), () -> {
            PhaseTransaction transaction = new PhaseTransaction(place.database);
            context.enlist(transaction);
            return transaction;
        });
    }

    Session session() {
        return session;
    }

    /** Completes when these scripts have run; never if one fails, since that ends the run. Any thread. */
    CompletableFuture<Void> after(List<String> scriptIds) {
        return CompletableFuture.allOf(scriptIds.stream().map(this::script).toArray(CompletableFuture<?>[]::new));
    }

    /** Any thread. */
    CompletableFuture<Boolean> script(String id) {
        return scripts.computeIfAbsent(id, first -> new CompletableFuture<>());
    }

    /** Makes a missing SQLite file, which is deleted again if the phase fails. Call it before the first {@code run}. */
    synchronized void makeFileIfMissing() {
        Path file = session.database().file().filter(Files::notExists).orElse(null);
        try {
            if (file != null) {
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
                madeFile = Files.createFile(file);
            }
        } catch (FileAlreadyExistsException madeByAnotherRun) {
            // It is then not this run's to delete.
        } catch (IOException e) {
            throw Failures.writing(requireNonNull(file), e);
        }
    }

    /** Call it before rows are changed. Firebird must first commit any new structure, which no rows have touched yet. */
    void beforeChangingRows() throws SQLException {
        begin();
        if (uncommittedStructure) {
            session.connection().commit();
            uncommittedStructure = false;
        }
        changedRows = true;
    }

    /** Runs a statement such as {@code create table}, unless that would commit rows before the phase has succeeded. */
    void changeStructure(SqlText statement) throws SQLException {
        begin();
        Dialect.StructureChanges effect = session.dialect().structureChanges();
        if (changedRows && effect == Dialect.StructureChanges.COMMIT) {
            throw new SQLException(
                    "this database commits at " + statement.verb()
                            + ", so the changes before it could not be undone if the phase fails; move it to the start, or to a phase of its own");
        }
        session.execute(statement.sql());
        uncommittedStructure |= effect == Dialect.StructureChanges.NEED_COMMIT && !changedRows;
    }

    /** Where the transaction cannot make the table, another connection does, and a failure of the phase drops it. */
    void createTable(String statement, String table, Wait wait) throws SQLException {
        if (session.dialect().structureChanges() == Dialect.StructureChanges.ROLL_BACK) {
            session.execute(statement);
        } else {
            commitAside(statement, wait);
            madeTables.add(table);
        }
    }

    /** Deletes a table's rows, once however many writers replace them. A truncate could not be undone everywhere. */
    void empty(String table) throws SQLException {
        if (emptied.add(table)) {
            session.execute("delete from " + table);
        }
    }

    /** For a stream, which commits as it goes. What it has made then stays. */
    void commitSoFar() throws SQLException {
        session.connection().commit();
        madeTables.clear();
        madeFile = null;
    }

    @Override
    public void commit() {
        session.run(Wait.UNWATCHED, () -> {
            commitSoFar();
            return true;
        });
        session.close();
    }

    @Override
    public void rollBack() {
        Path file = madeFile;
        if (madeTables.isEmpty() && file == null) {
            session.close();
            return;
        }
        session.closeAndWait();
        try {
            madeTables.forEach(
                    table -> commitAside("drop table " + table, new Wait("drop table", DROP_TIMEOUT, message -> {})));
            if (file != null && Files.size(file) == 0) {
                Files.delete(file);
            }
        } catch (TenonException | IOException lost) {
            // An empty table or file is left. The failure that led here is the one to report.
        }
    }

    private void begin() throws SQLException {
        if (!begun) {
            begun = true;
            session.dialect().beforeFirstChange(session);
        }
    }

    private void commitAside(String statement, Wait wait) {
        Session aside = new Session(session.database(), false);
        try {
            aside.run(wait, () -> {
                aside.execute(statement);
                aside.connection().commit();
                return true;
            });
        } finally {
            aside.closeAndWait();
        }
    }
}
