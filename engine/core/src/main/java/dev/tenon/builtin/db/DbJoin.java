package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Prepared;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.builtin.join.JoinAttributes;
import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins each master to the rows that a query gives for its key. */
public final class DbJoin implements Component {
    public static final Attribute METADATA = Attribute.of(
                    "metadata",
                    "Result fields",
                    Attribute.Kind.METADATA,
                    "The id of the metadata of the query's rows. Without it, the database is asked when the run starts.")
            .advanced()
            .with(Attribute.Trait.LOOKUP_METADATA);
    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Join key",
                    Attribute.Kind.FIELDS,
                    "The master fields that are bound, in order, to the query's ? marks.")
            .required();
    private static final Attribute CONNECTIONS = Attribute.of(
                    "connections", "Connections", Attribute.Kind.INTEGER, "How many queries run at once.")
            .byDefault("4")
            .advanced();
    private static final int MOST_CONNECTIONS = 64;
    private static final int KEYS_PER_CALL = 16;

    private static final Declaration DECLARATION = Declaration.of(
                    "DBJOIN",
                    "Database join",
                    Declaration.Group.JOIN,
                    "Runs a query for each master's key; its rows are input 1 of the transform. Answers are cached, and master order is kept.")
            .inputs(Port.required("master"))
            .outputs(Port.required("joined"), Port.optional("unmatched"))
            .attributes(
                    Database.CONNECTION,
                    SqlSettings.QUERY,
                    KEY,
                    JoinAttributes.INNER_OR_LEFT,
                    Transforms.PREFILLED_TRANSFORM,
                    METADATA,
                    AskingJoin.MAX_CACHED,
                    CONNECTIONS,
                    SqlSettings.TIMEOUT,
                    SqlSettings.QUERY_URL,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("sql", "query", "jdbc", "vlookup", "enrich", "postgres", "firebird", "sqlite")
            .reports(AskingJoin.Report.TYPE)
            .fetchesFields(JdbcDatabases::queryFields)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Database database = Database.of(binder);
        SqlText query = SqlSettings.query(SqlSettings.text(binder), database);
        Duration timeout = SqlSettings.timeout(binder.settings());
        KeyEncoder key = KeyCodec.encoder(binder.input(0), KeySettings.parts(settings, KEY, binder.input(0)), Set.of());
        if (query.parameters().size() != key.parts().size()) {
            throw new SettingException(
                    KEY,
                    "it has " + key.parts().size() + (key.parts().size() == 1 ? " field" : " fields")
                            + ", but the query has " + query.parameters().size() + " ?");
        }
        if (settings.has(KeySettings.CLEANUP)) {
            throw new SettingException(
                    KeySettings.CLEANUP, "the database compares the keys here, so clean them in the query");
        }
        AskingJoin.Policy policy = new AskingJoin.Policy(
                (int) Math.min(MOST_CONNECTIONS, settings.number(CONNECTIONS, 1, 1)),
                KEYS_PER_CALL,
                settings.number(AskingJoin.MAX_CACHED, 0, -1));
        JoinSpec.Type type =
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0);
        Schema result = settings.has(METADATA)
                ? binder.project().schema(settings.text(METADATA))
                : DatabaseProbe.fieldsAtStart(binder, database, query);
        List<Schema> inputs = List.of(binder.input(0), result);
        JoinSpec spec = JoinSpec.toSource(inputs, type, key, JoinTransform.of(binder, inputs, 0));
        JoinAttributes.checkRowPorts(binder, spec);
        return spec.bind(context -> new AskingJoin(
                        spec,
                        policy,
                        () -> new Querying(
                                new Session(database, true),
                                query,
                                key.projected().schema(),
                                result,
                                Wait.of(query.brief(), timeout, context),
                                context.isPreview()),
                        context))
                .reaches(Binding.Reach.SERVER)
                .spreads(spec::spreadByMasterKey);
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, KEY);
    }

    private static final class Querying implements KeySource {
        private final Session session;
        private final SqlText query;
        private final Schema schema;
        private final Schema key;
        private final Wait wait;
        private final boolean preview;
        private @Nullable Prepared statement;
        private @Nullable SqlValues values;

        Querying(Session session, SqlText query, Schema key, Schema schema, Wait wait, boolean preview) {
            this.key = key;
            this.wait = wait;
            this.preview = preview;
            this.session = session;
            this.query = query;
            this.schema = schema;
        }

        @Override
        public List<List<@Nullable Object[]>> ask(List<@Nullable Object[]> keys) {
            return keys.stream()
                    .map(parts -> session.run(wait, () -> rowsOf(parts)))
                    .toList();
        }

        private List<@Nullable Object[]> rowsOf(@Nullable Object[] parts) throws SQLException {
            if (statement == null) {
                if (preview) {
                    session.requireHarmless(query);
                }
                statement = session.dialect().prepare(session, query, key.fields());
            }
            List<@Nullable Object[]> rows = new ArrayList<>(1);
            try (ResultSet result = statement.bind(parts).executeQuery()) {
                values = values == null ? new SqlValues(result.getMetaData(), schema, session.dialect()) : values;
                while (result.next()) {
                    rows.add(values.read(
                            result,
                            () -> "row " + (rows.size() + 1) + " for the key "
                                    + Arrays.stream(parts)
                                            .map(Values::text)
                                            .map(Values::quoted)
                                            .collect(Collectors.joining(", "))));
                }
            }
            return rows;
        }

        @Override
        public void close() {
            session.close();
        }
    }
}
