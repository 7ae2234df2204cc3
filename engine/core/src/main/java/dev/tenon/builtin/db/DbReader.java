package dev.tenon.builtin.db;

import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.component.Transfer;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a query. */
public final class DbReader implements Component {

    private static final Declaration DECLARATION = Declaration.of(
                    "DB_READER",
                    "Database reader",
                    Declaration.Group.READ,
                    "Streams the rows of a query over a read-only connection.")
            .alias("DATABASE_READER")
            .alias("DB_INPUT_TABLE")
            .outputs(Port.required("rows"))
            .attributes(
                    Database.CONNECTION,
                    SqlSettings.QUERY,
                    IncrementalKeys.STATE_FILE,
                    IncrementalKeys.KEYS,
                    SqlSettings.TIMEOUT,
                    SqlSettings.QUERY_URL,
                    Transforms.CHARSET)
            .words(
                    "sql",
                    "query",
                    "select",
                    "table",
                    "jdbc",
                    "postgres",
                    "firebird",
                    "sqlite",
                    "mysql",
                    "mariadb",
                    "import",
                    "load")
            .fetchesFields(JdbcDatabases::queryFields)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Database database = Database.of(binder);
        IncrementalKeys keys = new IncrementalKeys(binder.settings(), SqlSettings.text(binder));
        SqlText query = SqlSettings.query(keys.sql(), database);
        Duration timeout = SqlSettings.timeout(binder.settings());
        if (query.parameters().size() != keys.parameterCount()) {
            throw new SettingException(
                    SqlSettings.QUERY, "it has a ?, but a reader has no values to bind; DBJOIN does");
        }
        Schema schema = binder.declaredOutput(0).orElseGet(() -> DatabaseProbe.fieldsAtStart(binder, database, query));
        keys.check(schema);
        return Binding.of(context -> new Reading(
                        keys.start(schema, context),
                        new Session(database, true),
                        query,
                        schema,
                        Wait.of(query.brief(), timeout, context),
                        context))
                .output(0, schema)
                .reaches(Binding.Reach.SERVER);
    }

    @Override
    public String summary(Settings settings) {
        return Database.summary(settings);
    }

    /** Fetches the next batch in the background while the last one travels on. */
    private static final class Reading implements Operator {
        private final IncrementalKeys.Progress keys;
        private final Session session;
        private final SqlText query;
        private final Schema schema;
        private final Wait wait;
        private final OperatorContext context;
        private CompletableFuture<Batch> next;
        private @Nullable ResultSet result;
        private @Nullable SqlValues values;
        private boolean exhausted;
        private long row;

        Reading(
                IncrementalKeys.Progress keys,
                Session session,
                SqlText query,
                Schema schema,
                Wait wait,
                OperatorContext context) {
            this.keys = keys;
            this.wait = wait;
            this.session = session;
            this.query = query;
            this.schema = schema;
            this.context = context;
            this.next = CompletableFuture.supplyAsync(() -> session.run(wait, this::fetch), context.background());
        }

        @Override
        public Step step() {
            if (next.isDone()) {
                context.emit(0, next.join());
                if (exhausted) {
                    keys.finish();
                    context.transferred(new Transfer(false, "query", query.oneLine(), row));
                    return Step.DONE;
                }
                next = CompletableFuture.supplyAsync(() -> session.run(wait, this::fetch), context.background());
            }
            return Step.awaits(next);
        }

        private Batch fetch() throws SQLException {
            if (result == null || values == null) {
                if (context.isPreview()) {
                    session.requireHarmless(query);
                }
                PreparedStatement statement = query.parameters().isEmpty()
                        ? session.prepare(query.sql())
                        : session.dialect()
                                .prepare(session, query, keys.fields())
                                .bind(keys.values());
                session.dialect().stream(statement);
                result = statement.executeQuery();
                values = new SqlValues(result.getMetaData(), schema, session.dialect());
            }
            BatchBuilder rows = new BatchBuilder(schema);
            while (!rows.isFull() && !exhausted) {
                exhausted = !result.next();
                if (!exhausted) {
                    row++;
                    @Nullable Object[] read = values.read(result, () -> "row " + row);
                    keys.see(read);
                    rows.addValues(read);
                }
            }
            return rows.take();
        }

        @Override
        public void close() {
            session.close();
        }
    }
}
