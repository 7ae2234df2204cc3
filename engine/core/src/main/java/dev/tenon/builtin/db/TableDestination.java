package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.dialect.Load;
import dev.tenon.builtin.db.dialect.TableName;
import dev.tenon.component.Transfer;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A table that a writer fills without a statement.
 *
 * @param keys the input fields of the upsert's key, and of a new table's primary key
 */
record TableDestination(String table, Mode mode, List<Integer> keys, boolean creates, Schema input)
        implements Destination {
    enum Mode {
        INSERT,
        UPSERT,
        REPLACE
    }

    @Override
    public int[] fields() {
        return IntStream.range(0, input.size()).toArray();
    }

    @Override
    public Transfer transfer(long rows) {
        return new Transfer(true, "table", table, rows);
    }

    @Override
    public String brief() {
        return Values.quoted(mode.name().toLowerCase(Locale.ROOT) + " into " + table);
    }

    @Override
    public boolean makesFile() {
        return creates;
    }

    @Override
    public Route open(PhaseTransaction transaction, Wait wait, Consumer<String> warning) throws SQLException {
        Session session = transaction.session();
        Dialect dialect = session.dialect();
        transaction.beforeChangingRows();
        String quoted = dialect.quote(findOrCreate(transaction, wait));
        if (!dialect.canRollBack(session, quoted)) {
            throw new TenonException(
                    "the table " + Values.quoted(table)
                            + " has no transactions, so a failed run would leave a part of its rows there; alter it to ENGINE=InnoDB");
        }
        List<Tables.Column> all = Tables.columns(session, quoted);
        List<Tables.Column> columns = IntStream.of(
                        FieldPairing.of(all.stream().map(Tables.Column::name).toList(), input.names())
                                .pickedSources("the table " + Values.quoted(table), "input 0"))
                .mapToObj(all::get)
                .toList();
        List<Integer> upsertKeys = mode == Mode.UPSERT ? keys : List.of();
        RowFit fit = new RowFit(
                input,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new ColumnFit(
                                input.field(i),
                                dialect.capacity(columns.get(i).type(), input.field(i)),
                                upsertKeys.contains(i)))
                        .toList());
        if (mode == Mode.REPLACE) {
            transaction.empty(quoted);
        }
        return new Route(
                fit,
                dialect.load(
                        session,
                        new Load.Target(
                                quoted,
                                columns.stream()
                                        .map(column -> dialect.quote(column.name()))
                                        .toList(),
                                fit.sent(),
                                upsertKeys)));
    }

    private TableName findOrCreate(PhaseTransaction transaction, Wait wait) throws SQLException {
        Session session = transaction.session();
        Tables tables = new Tables(session);
        TableName found = tables.find(table).orElse(null);
        if (found != null) {
            return found;
        }
        if (!creates) {
            throw new TenonException("there is no table " + Values.quoted(table) + tables.didYouMean(table)
                    + " (createTable=\"true\" makes it)");
        }
        TableName name = tables.newName(table);
        Dialect dialect = session.dialect();
        transaction.createTable(dialect.createTable(session, name, input, keys), dialect.quote(name), wait);
        return name;
    }
}
