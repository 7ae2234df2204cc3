package dev.tenon.builtin.db;

import dev.tenon.builtin.files.Headers;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.Level;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyPart;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes rows to a table, or runs a statement for each. */
public final class DbWriter implements Component {
    private static final Attribute TABLE = Attribute.of(
            "table",
            "Table",
            Attribute.Kind.TABLE,
            "The table to write to, as name or schema.name. Fields go to the columns of their names.");
    private static final Attribute MODE = Attribute.of(
                    "mode",
                    "Rows",
                    Attribute.Kind.CHOICE,
                    "insert adds the rows; upsert updates those whose key is there, and adds the others; replace first deletes all rows of the table.")
            .byDefault("insert")
            .choice("insert", "Add")
            .choice("upsert", "Update or add")
            .choice("replace", "Replace all");
    private static final Attribute KEY = Attribute.of(
            "key",
            "Key",
            Attribute.Kind.FIELDS,
            "The fields by which an upsert finds a row, and a new table's primary key. Of two rows with one key, the later wins.");
    private static final Attribute CREATE = Attribute.flag(
                    "createTable", "Create if missing", false, "Whether a missing table is made from the fields.")
            .with(Attribute.Trait.ON_IN_NEW_NODES);
    private static final Attribute STATEMENT = Attribute.of(
                    SqlSettings.QUERY.name(),
                    "Statement",
                    Attribute.Kind.SQL,
                    "In place of a table: a statement to run for each row, such as update stock set qty = $qty where sku = $sku.")
            .advanced();
    private static final Declaration DECLARATION = Declaration.of(
                    "DB_WRITER",
                    "Database writer",
                    Declaration.Group.WRITE,
                    "Writes rows to a table, or runs a statement for each. The writers of a phase share one transaction per database, which commits only if the phase succeeds.")
            .alias("DATABASE_WRITER")
            .alias("DB_OUTPUT_TABLE")
            .inputs(Port.required("rows"))
            .outputs(Port.optional("refused"))
            .attributes(
                    Database.CONNECTION,
                    TABLE,
                    CREATE,
                    MODE,
                    KEY,
                    STATEMENT,
                    SqlSettings.TIMEOUT,
                    SqlSettings.QUERY_URL,
                    Transforms.CHARSET)
            .words(
                    "sql",
                    "insert",
                    "update",
                    "upsert",
                    "load",
                    "table",
                    "jdbc",
                    "postgres",
                    "firebird",
                    "sqlite",
                    "mysql",
                    "mariadb",
                    "export",
                    "save",
                    "output")
            .reports(ReportType.of(Report.class))
            .build();

    /**
     * The node's part of the run report.
     *
     * @param rows those that the database took
     */
    public record Report(long rows, long refused) {}

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        PhaseTransaction.Place place = PhaseTransaction.Place.of(binder);
        Destination destination =
                binder.settings().has(TABLE) ? table(binder, place.database()) : statement(binder, place.database());
        Schema input = binder.input(0);
        List<Field> withError = new ArrayList<>(input.fields());
        withError.add(Field.of(
                Headers.names(Stream.concat(input.names().stream(), Stream.of("error"))
                                .toList())
                        .get(input.size()),
                FieldType.STRING));
        DbWriteOperator.Job job = new DbWriteOperator.Job(
                place, destination, SqlSettings.timeout(binder.settings()), binder.isEndless(0));
        BitSet sent = new BitSet();
        IntStream.of(destination.fields()).forEach(sent::set);
        return Binding.of(context -> new DbWriteOperator(job, context))
                .output(0, Schema.of("Refused", withError))
                .uses((port, wanted) -> {
                    BitSet needed = wanted.apply(0).get(0, input.size());
                    needed.or(sent);
                    return needed;
                })
                .reaches(Binding.Reach.SERVER)
                .changesServer();
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(TABLE) ? settings.unexpanded(TABLE) : Database.summary(settings);
    }

    private static Destination statement(Binder binder, Database database) {
        Settings settings = binder.settings();
        if (!settings.has(STATEMENT) && !settings.has(SqlSettings.QUERY_URL)) {
            throw new SettingException(TABLE, "choose a table, or type the name of a new one");
        }
        if (!settings.choice(MODE).equals(MODE.defaultValue()) || settings.has(KEY)) {
            throw new SettingException(
                    settings.has(KEY) ? KEY : MODE,
                    "it is for a table; a statement says itself what becomes of each row");
        }
        String text = SqlSettings.text(binder);
        return SettingException.about(
                STATEMENT, () -> StatementDestination.of(database.dialect().parse(text, true), binder.input(0)));
    }

    private static Destination table(Binder binder, Database database) {
        Settings settings = binder.settings();
        if (settings.has(STATEMENT) || settings.has(SqlSettings.QUERY_URL)) {
            throw new SettingException(TABLE, "give a table or a statement, not both");
        }
        TableDestination.Mode mode = mode(settings);
        List<Integer> keys = KeySettings.parts(settings, KEY, binder.input(0)).stream()
                .map(KeyPart::field)
                .distinct()
                .toList();
        keys.forEach(key -> Doubt.requireKey(binder.input(0).field(key)));
        if (mode == TableDestination.Mode.UPSERT && keys.isEmpty()) {
            throw new SettingException(KEY, "an upsert needs the fields that identify a row");
        }
        if (mode != TableDestination.Mode.UPSERT && !keys.isEmpty() && !settings.flag(CREATE)) {
            binder.report(Level.WARNING, KEY, "it counts only for an upsert or a new table");
        }
        if (mode == TableDestination.Mode.REPLACE && binder.isEndless(0)) {
            throw new SettingException(MODE, "a stream never has all the rows that would replace the table's");
        }
        if (mode == TableDestination.Mode.REPLACE) {
            requireNoOtherMode(binder, database);
        }
        return new TableDestination(settings.text(TABLE), mode, keys, settings.flag(CREATE), binder.input(0));
    }

    private static TableDestination.Mode mode(Settings settings) {
        return TableDestination.Mode.valueOf(settings.choice(MODE).toUpperCase(Locale.ROOT));
    }

    /** The writers of a phase run side by side, so emptying the table could delete what another has just added. */
    private static void requireNoOtherMode(Binder binder, Database database) {
        PhaseTransaction.Place.neighbours(binder, database).forEach(node -> {
            Settings other = Catalog.installed().settings(node, binder.project());
            if (other.text(TABLE).equalsIgnoreCase(binder.settings().text(TABLE))
                    && !other.text(MODE).equalsIgnoreCase("replace")) {
                throw new SettingException(
                        MODE,
                        node.label()
                                + " writes to the same table in this phase; let it replace too, or move it to a later phase");
            }
        });
    }
}
