package dev.tenon.builtin.lookup;

import dev.tenon.builtin.join.JoinAttributes;
import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.spi.ClusterMaps;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.graph.Element;
import dev.tenon.graph.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A lookup join whose table is a Hazelcast IMap or ReplicatedMap. */
final class ClusterMapJoin {
    private static final int KEYS_PER_CALL = 256;
    private static final int CALLS_AT_ONCE = 2;

    private ClusterMapJoin() {}

    /** Empty if the node's table is of another type. */
    static Optional<Binding> bind(Binder binder, Attribute keyAttribute) {
        String id = binder.settings().text(LookupTableReaderWriter.TABLE);
        return binder.graph().globals("LookupTable").stream()
                .filter(element -> (element.setting("id").equals(id)
                                || element.setting("name").equals(id))
                        && element.setting("type").matches("(?i)imap|replicatedMap"))
                .findFirst()
                .map(element -> bind(
                        binder,
                        keyAttribute,
                        SettingException.about(LookupTableReaderWriter.TABLE, () -> table(element, binder.project()))));
    }

    private static ClusterMapSource.Table table(Element element, Project project) {
        Schema schema = project.schema(project.expand(element.setting("metadata")));
        List<KeyText.Item> key = KeyText.parse(project.expand(element.setting("key"))).stream()
                .flatMap(List::stream)
                .toList();
        if (key.size() != 1 || element.setting("mapName").isBlank()) {
            throw new TenonException("a map's table needs a mapName, and one field as its key");
        }
        return new ClusterMapSource.Table(
                new ClusterMaps.Address(
                        project.expand(element.setting("cluster")),
                        project.expand(element.setting("mapName")),
                        element.setting("type").equalsIgnoreCase("replicatedMap")),
                schema,
                KeySettings.field(schema, key.get(0).left().name(), 1));
    }

    private static Binding bind(Binder binder, Attribute keyAttribute, ClusterMapSource.Table table) {
        Settings settings = binder.settings();
        if (settings.has(KeySettings.CLEANUP)) {
            throw new SettingException(
                    KeySettings.CLEANUP, "a map finds only exact keys; clean them in a MAP before the join");
        }
        List<Schema> inputs = List.of(binder.input(0), table.schema());
        KeyEncoder key = SettingException.about(
                keyAttribute,
                () -> KeyCodec.encoders(
                                inputs,
                                List.of(
                                        KeySettings.parts(settings, keyAttribute, binder.input(0)),
                                        KeyPart.ascending(table.keyField())),
                                Set.of())
                        .get(0));
        JoinSpec spec = JoinSpec.toSource(
                inputs,
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0),
                key,
                JoinTransform.of(binder, inputs, 0));
        JoinAttributes.checkRowPorts(binder, spec);
        // A map changes while a stream runs, so an endless master sees it afresh unless told otherwise.
        AskingJoin.Policy policy = new AskingJoin.Policy(
                CALLS_AT_ONCE, KEYS_PER_CALL, settings.number(AskingJoin.MAX_CACHED, 0, binder.isEndless(0) ? 0 : -1));
        return spec.bind(context -> {
                    KeySource source = new ClusterMapSource(table, context);
                    return new AskingJoin(spec, policy, () -> source, context);
                })
                .reaches(Binding.Reach.SERVER)
                .spreads(spec::spreadByMasterKey);
    }
}
