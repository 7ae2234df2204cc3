package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.BatchLoad;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.builtin.db.sql.StoredParameters;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Transfer;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement that a writer runs once for each row. */
record StatementDestination(SqlText statement, int[] fields, Schema input) implements Destination {
    /** Pairs the parameters with the input's fields: by their names, or else one {@code ?} for each field. */
    static StatementDestination of(SqlText statement, Schema input) {
        List<String> names = statement.parameters();
        if (!names.contains("")) {
            return new StatementDestination(
                    statement,
                    names.stream()
                            .mapToInt(name -> KeySettings.field(input, name, 0))
                            .toArray(),
                    input);
        }
        if (names.size() != input.size() || names.stream().anyMatch(name -> !name.isEmpty())) {
            throw new TenonException("it needs a ? for each of the " + input.size() + " fields, or only names such as "
                    + KeyText.reference(input.field(0).name()));
        }
        List<String> columns = StoredParameters.of(statement)
                .map(stored -> List.copyOf(stored.columns().values()))
                .orElse(List.of());
        try {
            return new StatementDestination(
                    statement,
                    columns.size() == input.size()
                            ? FieldPairing.of(input.names(), columns).sources("input 0", "the statement")
                            : IntStream.range(0, names.size()).toArray(),
                    input);
        } catch (TenonException e) {
            throw new TenonException(e.getMessage() + ". Write $field in place of each ?", e);
        }
    }

    @Override
    public Transfer transfer(long rows) {
        return new Transfer(true, "statement", statement.oneLine(), rows);
    }

    @Override
    public String brief() {
        return statement.brief();
    }

    @Override
    public Route open(PhaseTransaction transaction, Wait wait, Consumer<String> warning) throws SQLException {
        Session session = transaction.session();
        transaction.beforeChangingRows();
        StoredParameters stored = StoredParameters.of(statement).orElse(null);
        List<Tables.Column> columns = stored == null ? List.of() : columnsIfReadable(session, stored.table(), warning);
        List<ColumnFit> fits = new ArrayList<>();
        for (int parameter = 0; parameter < fields.length; parameter++) {
            Field source = input.field(fields[parameter]);
            fits.add(columnOf(stored, parameter, columns)
                    .map(column ->
                            ColumnFit.withinKind(source, session.dialect().capacity(column.type(), source)))
                    .orElseGet(() -> ColumnFit.unchecked(source)));
        }
        RowFit fit = new RowFit(input, fits);
        return new Route(
                fit,
                new BatchLoad(
                        session.dialect().prepare(session, statement, fit.sent().fields()), fit.sent()));
    }

    /** A user may be allowed to write to a table and not to read it. Its values then go unchecked. */
    private static List<Tables.Column> columnsIfReadable(Session session, String table, Consumer<String> warning)
            throws SQLException {
        if (!session.connection().getMetaData().supportsSavepoints()) {
            return List.of();
        }
        Savepoint before = session.connection().setSavepoint();
        try {
            if (!session.dialect().canRollBack(session, table)) {
                warning.accept(table + " has no transactions, so a failed run leaves a part of its rows there");
            }
            return Tables.columns(session, table);
        } catch (SQLException unreadable) {
            session.connection().rollback(before);
            return List.of();
        }
    }

    private static Optional<Tables.Column> columnOf(
            @Nullable StoredParameters stored, int parameter, List<Tables.Column> columns) {
        if (stored == null) {
            return Optional.empty();
        }
        int place = stored.places().getOrDefault(parameter, Integer.MAX_VALUE);
        return place < columns.size()
                ? Optional.of(columns.get(place))
                : columns.stream()
                        .filter(column ->
                                column.name().equalsIgnoreCase(stored.columns().get(parameter)))
                        .findFirst();
    }
}
