package dev.tenon.builtin.lookup;

import dev.tenon.builtin.join.JoinAttributes;
import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.builtin.join.match.KeyIndex;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.component.resources.MemoryTable;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.language.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins rows to one of the graph's lookup tables. */
public final class LookupJoin implements Component {
    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Join key",
                    Attribute.Kind.FIELDS,
                    "The master's fields, in the order of the table's key.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "LOOKUP_JOIN",
                    "Lookup join",
                    Declaration.Group.JOIN,
                    "Joins each row to the records of a lookup table with its key; the table may be a Hazelcast map. The code sees the table as input 1.")
            .inputs(Port.required("master"))
            .outputs(Port.required("joined"), Port.optional("unmatched"))
            .attributes(
                    LookupTableReaderWriter.TABLE,
                    KEY,
                    JoinAttributes.INNER_OR_LEFT,
                    Transforms.PREFILLED_TRANSFORM,
                    KeySettings.CLEANUP,
                    JoinAttributes.NULLS_MATCH,
                    AskingJoin.MAX_CACHED,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("vlookup", "dictionary", "reference", "enrich", "hazelcast", "imap")
            .reports(JoinReport.EXPLAINED)
            .reports(AskingJoin.Report.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Optional<Binding> remote = ClusterMapJoin.bind(binder, KEY);
        if (remote.isPresent()) {
            return remote.get();
        }
        Resources.Table table = LookupTableReaderWriter.table(binder);
        List<Schema> inputs = List.of(binder.input(0), table.schema());
        List<KeyPart> masterKey = KeySettings.parts(settings, KEY, binder.input(0));
        if (masterKey.size() != table.key().size()) {
            throw new SettingException(
                    KEY,
                    "it has " + masterKey.size() + " fields, but the table's key has "
                            + table.key().size());
        }
        List<KeyEncoder> keys = KeyCodec.encoders(
                inputs,
                List.of(
                        masterKey,
                        table.key().stream()
                                .map(field -> new KeyPart(field, false))
                                .toList()),
                KeySettings.cleanups(settings));
        JoinSpec.Lookup lookup = new JoinSpec.Lookup(
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0), keys.get(0), keys.get(1), null);
        JoinSpec spec = new JoinSpec(
                inputs,
                List.of(lookup),
                JoinTransform.of(binder, inputs, 0),
                JoinSpec.Ports.USUAL,
                JoinSpec.Duplicates.ALL,
                JoinSpec.Expect.ANY,
                null,
                settings.flag(JoinAttributes.NULLS_MATCH));
        JoinAttributes.checkRowPorts(binder, spec);
        return spec.bind(context -> new Running(context, spec, table));
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, KEY);
    }

    /** Joins to a snapshot of the table, taken when the node's phase starts. */
    private static final class Running implements Operator {
        private final OperatorContext context;
        private final JoinSpec spec;
        private final Resources.Table table;
        private final JoinFlow flow;
        private @Nullable Loaded loaded;

        private record Loaded(LookupRows rows, KeyIndex index) {}

        Running(OperatorContext context, JoinSpec spec, Resources.Table table) {
            this.context = context;
            this.spec = spec;
            this.table = table;
            this.flow = new JoinFlow(spec, context);
        }

        @Override
        public Step step() throws IOException {
            if (loaded == null) {
                Batch all = MemoryTable.of(table, context).snapshot();
                flow.sawLookup(0, all);
                loaded = new Loaded(
                        LookupRows.of(all), new KeyIndex(spec.lookup(0).key().encode(all), spec.nullsMatch()));
            }
            if (flow.advance()) {
                return Step.AGAIN;
            }
            Batch master = context.input(0).poll();
            if (master != null) {
                Matches[] candidates = {
                    loaded.index.find(spec.lookup(0).masterKey().encode(master), loaded.rows)
                };
                flow.combine(flow.select(master, 0, master.size(), candidates));
                return Step.AGAIN;
            }
            if (!context.input(0).ended()) {
                return Step.needs(0);
            }
            flow.count(0, loaded.rows.marks(), 0, loaded.rows.marks().length);
            return flow.finish();
        }

        @Override
        public Object report() {
            return flow.report(0);
        }
    }
}
