package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.sql.SqlScript;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.ReportType;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.TenonException;
import dev.tenon.graph.GraphNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Runs a script in its phase's transaction. */
public final class DbExecute implements Component {
    private static final Attribute SCRIPT = Attribute.of(
            SqlSettings.QUERY.name(),
            "Script",
            Attribute.Kind.SQL,
            "Statements with ; between them, such as delete from sales where year = 2026.");
    private static final Declaration DECLARATION = Declaration.of(
                    "DB_EXECUTE",
                    "Database script",
                    Declaration.Group.WRITE,
                    "Runs SQL statements once, before the database writers of its phase and in their transaction. A preview never runs it.")
            .attributes(Database.CONNECTION, SCRIPT, SqlSettings.TIMEOUT, SqlSettings.QUERY_URL, Transforms.CHARSET)
            .words("sql", "execute", "statement", "ddl", "create table", "delete", "truncate", "procedure")
            .reports(ReportType.of(Report.class))
            .build();

    private static final Set<String> STRUCTURE = Set.of(
            "create",
            "recreate",
            "alter",
            "drop",
            "truncate",
            "rename",
            "grant",
            "revoke",
            "comment",
            "lock",
            "optimize",
            "analyze",
            "repair",
            "flush");
    private static final Set<String> LEAVING_ROWS = Set.of("set", "use", "pragma");

    /** The node's part of the run report. */
    public record Report(long statements) {}

    static boolean isScript(GraphNode node) {
        return node.type().equalsIgnoreCase(DECLARATION.type());
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        PhaseTransaction.Place place = PhaseTransaction.Place.of(binder);
        Dialect dialect = place.database().dialect();
        List<SqlScript.Statement> script = dialect.split(SqlSettings.text(binder));
        for (SqlScript.Statement statement : script) {
            SqlText text = statement.text();
            String where = "line " + statement.line() + ": " + text.brief();
            if (text.controlsTransaction()) {
                throw new SettingException(
                        SCRIPT,
                        where
                                + " cannot stand in a script, since the phase begins and ends the transaction; take it out");
            }
            if (dialect.structureChanges() != Dialect.StructureChanges.ROLL_BACK
                    && Set.of("drop", "truncate", "recreate").contains(text.verb())
                    && isStructure(text)) {
                binder.report(
                        Level.WARNING,
                        SCRIPT,
                        where + " is not undone on this database if the phase fails later; delete from is");
            }
        }
        Duration timeout = SqlSettings.timeout(binder.settings());
        String id = binder.node().id();
        return Binding.of(context -> new Running(id, place, script, timeout, context))
                .reaches(Binding.Reach.SERVER)
                .changesServer();
    }

    @Override
    public String summary(Settings settings) {
        return Database.summary(settings);
    }

    private static boolean isStructure(SqlText statement) {
        return STRUCTURE.contains(statement.verb()) && !statement.has(statement.verb(), "temporary");
    }

    private static final class Running implements Operator {
        private final CompletableFuture<Void> done;
        private final int statements;

        Running(
                String id,
                PhaseTransaction.Place place,
                List<SqlScript.Statement> script,
                Duration timeout,
                OperatorContext context) {
            PhaseTransaction transaction = PhaseTransaction.of(place, context);
            this.statements = script.size();
            this.done = transaction
                    .after(place.earlierScripts())
                    .thenRunAsync(
                            () -> {
                                transaction.makeFileIfMissing();
                                script.forEach(statement -> run(
                                        transaction,
                                        statement,
                                        Wait.of(statement.text().brief(), timeout, context)));
                                transaction.script(id).complete(true);
                            },
                            context.background());
        }

        private static void run(PhaseTransaction transaction, SqlScript.Statement statement, Wait wait) {
            SqlText text = statement.text();
            try {
                transaction.session().run(wait, () -> {
                    if (isStructure(text)) {
                        transaction.changeStructure(text);
                    } else {
                        if (!LEAVING_ROWS.contains(text.verb())) {
                            transaction.beforeChangingRows();
                        }
                        transaction.session().execute(text.sql());
                    }
                    return true;
                });
            } catch (TenonException e) {
                throw new TenonException(
                        "line " + statement.line() + " of the script, " + text.brief() + ": " + e.getMessage(), e);
            }
        }

        @Override
        public Step step() {
            if (!done.isDone()) {
                return Step.awaits(done);
            }
            done.join();
            return Step.DONE;
        }

        @Override
        public Report report() {
            return new Report(statements);
        }
    }
}
