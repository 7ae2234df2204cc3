package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Relation;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Writes out the settings that decide a node's rows, so that the defaults of another version or program cannot change the job. */
public final class RowSettings {
    private RowSettings() {}

    /** The default under the type name that the node uses, which for an alias may differ from the attribute's. */
    public static String defaultOf(GraphNode node, Attribute attribute) {
        return Nodes.declaration(node)
                .map(known -> known.aliases().get(node.type().toUpperCase(Locale.ROOT)))
                .map(defaults -> defaults.get(attribute.name()))
                .orElse(attribute.defaultValue());
    }

    /** The value in effect: what is written, else what an older flag stands for, else the default. */
    public static String valueOf(GraphNode node, Attribute attribute) {
        String written = node.setting(attribute.name());
        return !written.isEmpty()
                ? written
                : attribute.relations(Relation.OlderFlag.class).stream()
                        .filter(older -> Boolean.parseBoolean(node.setting(older.flag())))
                        .map(Relation.OlderFlag::value)
                        .findFirst()
                        .orElseGet(() -> defaultOf(node, attribute));
    }

    /** The node with its defaults written. It gives the same rows as before. */
    public static GraphNode spelledOut(GraphNode node) {
        return spelledOut(node, name -> true);
    }

    /** Spells out the nodes that an edit has added or given other settings. Moving, naming and disabling do not count. */
    public static Graph afterEdit(Graph before, Graph after) {
        Graph result = after;
        for (GraphNode node : after.nodes()) {
            GraphNode old = before.node(node.id()).orElse(null);
            if (old == null || (!old.equals(node) && !workingSettings(old).equals(workingSettings(node)))) {
                // A setting that this edit has emptied is left empty, since the user is about to type another value.
                GraphNode full = spelledOut(
                        node, name -> old == null || old.setting(name).equals(node.setting(name)));
                result = full.equals(node) ? result : result.withNode(full);
            }
        }
        return result;
    }

    private static GraphNode spelledOut(GraphNode node, Predicate<String> wanted) {
        GraphNode result = node;
        for (Attribute attribute : Nodes.attributes(node)) {
            String value = defaultOf(node, attribute);
            if (attribute.is(Attribute.Trait.DECIDES_ROWS)
                    && !value.isEmpty()
                    && node.setting(attribute.name()).isEmpty()
                    && wanted.test(attribute.name())
                    && !isDecidedElsewhere(node, attribute)) {
                result = result.with(attribute.name(), value);
            }
        }
        return result;
    }

    /** Whether something else decides while the setting is absent. Writing the default would overrule that. */
    private static boolean isDecidedElsewhere(GraphNode node, Attribute attribute) {
        return attribute.is(Attribute.Trait.METADATA_MAY_DECIDE)
                || attribute.relations(Relation.OlderFlag.class).stream()
                        .anyMatch(older -> !node.setting(older.flag()).isBlank());
    }

    /** A copy of the settings, without those that only place, name or disable the node. */
    public static Map<String, String> workingSettings(GraphNode node) {
        Map<String, String> settings = new HashMap<>(node.settings());
        settings.keySet().removeIf(name -> name.startsWith("gui") || name.equals("enabled"));
        return settings;
    }
}
