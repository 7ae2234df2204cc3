package dev.tenon.builtin.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.Attribute;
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
import dev.tenon.component.resources.GraphResources;
import dev.tenon.component.resources.MemoryTable;
import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import dev.tenon.language.Resources;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills a lookup table, reads it out, or does one after the other. */
public final class LookupTableReaderWriter implements Component {
    static final Attribute TABLE = Attribute.of(
                    "lookupTable",
                    "Lookup table",
                    Attribute.Kind.LOOKUP_TABLE,
                    "The id of one of the graph's lookup tables.")
            .required();

    private static final Declaration DECLARATION = Declaration.of(
                    "LOOKUP_TABLE_READER_WRITER",
                    "Lookup table",
                    Declaration.Group.ROUTE,
                    "Puts its input into a lookup table for later phases, then sends the whole table to each output.")
            .inputs(Port.optional("rows"))
            .outputs(Port.optional("table").repeating())
            .attributes(TABLE)
            .words("dictionary", "cache", "reference")
            .build();

    static Resources.Table table(Binder binder) {
        GraphResources resources = new GraphResources(binder.graph(), binder.project(), UTF_8);
        String id = binder.settings().text(TABLE);
        return resources
                .lookupTable(id)
                .orElseThrow(() -> new SettingException(
                        TABLE,
                        "there is no lookup table " + Values.quoted(id)
                                + Names.didYouMean(id, resources.lookupTables())));
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Resources.Table table = table(binder);
        Schema schema = table.schema();
        boolean fills = !binder.inputs().isEmpty();
        UnaryOperator<Batch> fitting = fills ? fitting(binder.input(0), schema) : null;
        int outputs = binder.outputCount();
        Binding binding = Binding.of(context -> new Running(context, table, fitting, outputs))
                .outputs(Math.max(1, outputs), schema)
                .fillsTable(fills);
        return fills && outputs > 0 ? binding.collects(0) : binding;
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(TABLE);
    }

    /** Puts the input's columns in the table's order. */
    private static UnaryOperator<Batch> fitting(Schema input, Schema table) {
        int[] sources = FieldPairing.of(input.names(), table.names()).sources("input 0", "the table");
        if (!IntStream.range(0, sources.length)
                .allMatch(field -> table.field(field).holdsColumnOf(input.field(sources[field])))) {
            throw new TenonException("input 0 must have the table's field types, "
                    + table.fields().stream().map(Field::typeName).toList());
        }
        return Converter.byField(input, table, sources);
    }

    private static final class Running implements Operator {
        private final OperatorContext context;
        private final Resources.Table table;
        /** Null if there is no input. */
        private final @Nullable UnaryOperator<Batch> fitting;

        private final int outputs;
        private @Nullable Batch all;
        private int sent;

        Running(OperatorContext context, Resources.Table table, @Nullable UnaryOperator<Batch> fitting, int outputs) {
            this.context = context;
            this.table = table;
            this.fitting = fitting;
            this.outputs = outputs;
        }

        @Override
        public Step step() {
            if (fitting != null && !context.input(0).ended()) {
                Batch batch = context.input(0).poll();
                if (batch == null) {
                    return Step.needs(0);
                }
                MemoryTable.of(table, context).putAll(fitting.apply(batch));
                return Step.AGAIN;
            }
            if (outputs == 0) {
                return Step.DONE;
            }
            all = all == null ? MemoryTable.of(table, context).snapshot() : all;
            Batch batch = all.slice(sent, Math.min(all.size(), sent + context.batchRows()));
            sent += batch.size();
            for (int port = 0; port < outputs; port++) {
                context.emit(port, batch);
            }
            return sent == all.size() ? Step.DONE : Step.AGAIN;
        }
    }
}
