package dev.tenon.builtin.db;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.component.Transaction;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a statement for each row, in batches and in one transaction. */
public final class DbWriter implements Component {
    private static final Attribute STATEMENT = Attribute.of(
            SqlText.QUERY.name(),
            "Statement",
            Attribute.Kind.SQL,
            "Such as insert into sales values ($id, $total). Each $field is bound as a parameter.");

    private static final Pattern INSERT =
            Pattern.compile("(?is)\\binto\\s[^(]++\\(([^()]++)\\)\\s*+values\\s*+\\(((?:[^()]++|\\([^()]*+\\))++)\\)");
    private static final Declaration DECLARATION = Declaration.of(
                    "DB_WRITER",
                    "Database writer",
                    Declaration.Group.WRITE,
                    "Runs a statement for each row. The writers of a phase share one transaction per database, which commits only if the phase succeeds.")
            .alias("DATABASE_WRITER")
            .alias("DB_OUTPUT_TABLE")
            .inputs(Port.required("rows"))
            .attributes(Database.CONNECTION, STATEMENT, SqlText.QUERY_URL, Transforms.CHARSET)
            .words(
                    "sql",
                    "insert",
                    "update",
                    "table",
                    "jdbc",
                    "postgres",
                    "firebird",
                    "sqlite",
                    "export",
                    "save",
                    "output")
            .reports(ReportType.of(Report.class))
            .build();

    /** The node's part of the run report. */
    public record Report(long rows) {}

    private record Job(Database database, String sql, Schema input, int[] fields, int phase, boolean endless) {}

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        SqlText statement = SqlText.of(binder, true);
        Job job = new Job(
                Database.of(binder),
                statement.sql(),
                binder.input(0),
                fields(statement, binder.input(0)),
                binder.node().phase(),
                binder.isEndless(0));
        BitSet used = new BitSet();
        IntStream.of(job.fields).forEach(used::set);
        return Binding.of(context -> new Writing(job, context))
                .uses((input, wanted) -> used)
                .reaches(Binding.Reach.SERVER);
    }

    @Override
    public String summary(Settings settings) {
        return Database.summary(settings);
    }

    private static int[] fields(SqlText statement, Schema input) {
        List<String> names = statement.parameters();
        if (!names.contains("")) {
            try {
                return names.stream()
                        .mapToInt(name -> KeySettings.field(input, name, 0))
                        .toArray();
            } catch (TenonException e) {
                throw new SettingException(STATEMENT, e.getMessage());
            }
        }
        if (names.size() != input.size() || names.stream().anyMatch(name -> !name.isEmpty())) {
            throw new SettingException(
                    STATEMENT,
                    "it needs a ? for each of the " + input.size() + " fields, or only names such as "
                            + KeyText.reference(input.field(0).name()));
        }
        List<String> columns = insertedColumns(statement.sql());
        try {
            return columns.size() == input.size()
                    ? FieldPairing.of(input.names(), columns).sources("input 0", "the statement")
                    : IntStream.range(0, names.size()).toArray();
        } catch (TenonException e) {
            throw new SettingException(STATEMENT, e.getMessage() + ". Write $field in place of each ?");
        }
    }

    /** The columns that get a bare {@code ?} in {@code insert into t (a, b) values (?, ?)}; none in another statement. */
    private static List<String> insertedColumns(String sql) {
        Matcher insert = INSERT.matcher(sql);
        if (!insert.find()) {
            return List.of();
        }
        String[] columns = insert.group(1).split(",", -1);
        String[] values =
                insert.group(2).replaceAll("'[^']*+'|\\([^()]*+\\)", "x").split(",", -1);
        return IntStream.range(0, columns.length == values.length ? columns.length : 0)
                .filter(i -> values[i].strip().equals("?"))
                .mapToObj(i -> columns[i].strip().replaceAll("^[\"`\\[]|[\"`\\]]$", ""))
                .toList();
    }

    /** One connection for the writers of a phase, which on two could wait for each other's locks for ever. */
    private record SharedTransaction(Session session) implements Transaction {
        @Override
        public void commit() {
            session.run(() -> {
                session.connection().commit();
                return true;
            });
            session.close();
        }

        @Override
        public void rollBack() {
            session.close();
        }
    }

    private static final class Writing implements Operator {
        private final Job job;
        private final OperatorContext context;
        private final Session session;
        private CompletableFuture<Integer> sent;
        private @Nullable PreparedStatement statement;
        private long rows;

        Writing(Job job, OperatorContext context) {
            this.job = job;
            this.context = context;
            this.session = context.shared(SharedTransaction.class, job.phase + " " + job.database.identity(), () -> {
                        SharedTransaction transaction = new SharedTransaction(new Session(job.database, false));
                        context.enlist(transaction);
                        return transaction;
                    })
                    .session;
            // An empty batch connects and prepares, so that a wrong login fails also without rows.
            this.sent = send(Batch.ofNulls(job.input, 0), 0);
        }

        @Override
        public Step step() {
            if (!sent.isDone()) {
                return Step.awaits(sent);
            }
            rows += sent.join();
            Batch batch = context.input(0).poll();
            if (batch == null) {
                sent = CompletableFuture.completedFuture(0);
                return context.input(0).ended() ? Step.DONE : Step.needs(0);
            }
            sent = send(batch, rows);
            return Step.awaits(sent);
        }

        private CompletableFuture<Integer> send(Batch batch, long before) {
            return CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            return session.run(() -> execute(batch));
                        } catch (TenonException e) {
                            throw batch.size() == 0
                                    ? e
                                    : new TenonException(
                                            "records " + (before + 1) + " to " + (before + batch.size()) + ": "
                                                    + e.getMessage(),
                                            e);
                        }
                    },
                    context.background());
        }

        private int execute(Batch batch) throws SQLException {
            if (statement == null) {
                if (job.database.isSqlite()) {
                    // Spilling takes a lock that a reader of the same file would hold against it.
                    session.prepare("pragma cache_spill = false").execute();
                }
                statement = session.prepare(job.sql);
            }
            @Nullable Object[] values = new Object[job.fields.length];
            for (int row = 0; row < batch.size(); row++) {
                for (int i = 0; i < values.length; i++) {
                    values[i] = Values.get(job.input.field(job.fields[i]), batch.column(job.fields[i]), row);
                }
                SqlValues.bind(statement, values, job.database.isSqlite());
                statement.addBatch();
            }
            statement.executeBatch();
            if (job.endless) {
                session.connection().commit();
            }
            return batch.size();
        }

        @Override
        public Report report() {
            return new Report(rows);
        }
    }
}
