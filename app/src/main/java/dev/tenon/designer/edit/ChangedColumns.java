package dev.tenon.designer.edit;

import dev.tenon.component.Declaration;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the columns that a reader finds in its file differ from the fields that the graph has saved for it.
 *
 * @param found the file's columns, with the types that their values have
 * @param gone saved fields that the file no longer has
 * @param added columns that have no saved field
 * @param standIns for some of the fields that are gone, the added column that seems to have taken its place
 */
public record ChangedColumns(
        String reader, Schema saved, Schema found, List<Field> gone, List<Field> added, Map<String, String> standIns) {

    private static final int MOST_NAMED = 6;

    /** The least evidence for a stand-in. A shared word is enough, and so is the same place. */
    private static final double CONVINCING = 0.3;

    /** Reads the file, so call it off the UI thread. Empty if the columns fit, or the file cannot tell. */
    public static Optional<ChangedColumns> of(Plan plan, Function<Graph, Project> projects, String reader) {
        PortRef output = new PortRef(reader, 0);
        Graph graph = plan.graph();
        Element metadata = SavedFields.of(graph, output).orElse(null);
        GraphNode node = graph.node(reader).orElse(null);
        if (metadata == null
                || node == null
                || !metadata.setting("fileURL").isBlank()
                || !Nodes.isIn(Declaration.Group.READ, node)
                || Nodes.declaration(node).flatMap(Declaration::dataFile).isEmpty()) {
            return Optional.empty();
        }
        Graph alone = SavedFields.detach(graph, output)
                .withoutNodes(graph.nodes().stream()
                        .map(GraphNode::id)
                        .filter(id -> !id.equals(reader))
                        .toList());
        try {
            Schema saved = plan.project().schema(metadata.setting("id"));
            boolean refused = plan.node(reader).stream()
                    .flatMap(planned -> planned.problems().stream())
                    .anyMatch(Problem::stopsRun);
            return Plan.of(alone, projects.apply(alone))
                    .output(output)
                    .filter(found -> saved.fields().stream().allMatch(field -> field.equals(field.withoutLayout())))
                    .flatMap(found -> between(reader, saved, found, SavedFields.isInferred(metadata), refused));
        } catch (TenonException listedAsAProblem) {
            return Optional.empty();
        }
    }

    /** Fields that the user wrote may pick some columns, or give all of them other names. Neither is a change in the file. */
    private static Optional<ChangedColumns> between(
            String reader, Schema saved, Schema found, boolean inferred, boolean refused) {
        FieldPairing pairing = FieldPairing.withMetadata(found, saved.fields());
        Set<Integer> paired =
                IntStream.range(0, saved.size()).mapToObj(pairing::namesake).collect(Collectors.toSet());
        List<Field> gone = IntStream.range(0, saved.size())
                .filter(field -> pairing.namesake(field) < 0)
                .mapToObj(saved::field)
                .toList();
        List<Field> added = IntStream.range(0, found.size())
                .filter(column -> !paired.contains(column))
                .mapToObj(found::field)
                .toList();
        boolean changed = (inferred || refused)
                ? !gone.isEmpty() || !added.isEmpty() || (refused && pairing.isReordered())
                : !gone.isEmpty() && gone.size() < saved.size();
        return changed
                ? Optional.of(
                        new ChangedColumns(reader, saved, found, gone, added, standIns(saved, found, gone, added)))
                : Optional.empty();
    }

    /** Says what is gone and what is new, and asks about the stand-ins. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        if (!gone.isEmpty()) {
            parts.add("Gone: " + names(gone) + ".");
        }
        if (!added.isEmpty()) {
            parts.add("New: " + names(added) + ".");
        }
        if (!standIns.isEmpty()) {
            parts.add(mending() + "?");
        }
        return parts.isEmpty() ? "They are in another order." : String.join(" ", parts);
    }

    /** What {@link #mend} does with the {@link #standIns}, for a button. */
    public String mending() {
        return standIns.isEmpty()
                ? "Take the file's columns"
                : "Use "
                        + Names.list(
                                standIns.entrySet().stream()
                                        .map(pair -> pair.getValue() + " for " + pair.getKey())
                                        .toList(),
                                MOST_NAMED);
    }

    /**
     * Saves the file's columns as the reader's fields. A column that was there before keeps its saved name and type. A
     * stand-in gets the name of the field that it replaces, so no other node needs a change.
     *
     * @param chosen the column for each of some fields that are gone
     */
    public Graph mend(Graph graph, Map<String, String> chosen) {
        FieldPairing pairing = FieldPairing.withMetadata(found, saved.fields());
        List<Field> fields = new ArrayList<>(found.fields());
        for (int index = 0; index < saved.size(); index++) {
            Field field = saved.field(index);
            String standIn = chosen.get(field.name());
            if (pairing.namesake(index) >= 0) {
                fields.set(pairing.namesake(index), field);
            } else if (standIn != null) {
                int column = found.names().indexOf(standIn);
                Field typed = field.type() == FieldType.STRING
                        ? field
                        : found.field(column).withName(field.name());
                fields.set(column, typed.withProperty("label", standIn));
            }
        }
        return SavedFields.edit(
                graph,
                new PortRef(reader, 0),
                saved,
                record -> record.withContent(Stream.concat(
                                record.children().stream()
                                        .filter(child -> !child.name().equals("Field")),
                                fields.stream().map(Metadata::element))
                        .toList()));
    }

    /** The added columns whose values the field could hold. */
    public List<Field> candidatesFor(Field field) {
        return added.stream()
                .filter(column -> field.type() == FieldType.STRING || isSameKind(field, column))
                .toList();
    }

    /** A pair counts only if neither of its two has as good a partner elsewhere. */
    private static Map<String, String> standIns(Schema saved, Schema found, List<Field> gone, List<Field> added) {
        ToDoubleBiFunction<Field, Field> evidence = (field, column) -> !isSameKind(field, column)
                ? 0
                : sharedWords(field.name(), column.name())
                        + (saved.indexOf(field.name()) == found.indexOf(column.name()) ? CONVINCING : 0);
        Map<String, String> pairs = new LinkedHashMap<>();
        for (Field field : gone) {
            Field column = added.stream()
                    .max(Comparator.comparingDouble(each -> evidence.applyAsDouble(field, each)))
                    .orElse(null);
            double best = column == null ? 0 : evidence.applyAsDouble(field, column);
            if (column != null
                    && best >= CONVINCING
                    && added.stream()
                                    .filter(each -> evidence.applyAsDouble(field, each) >= best)
                                    .count()
                            == 1
                    && gone.stream()
                                    .filter(each -> evidence.applyAsDouble(each, column) >= best)
                                    .count()
                            == 1) {
                pairs.put(field.name(), column.name());
            }
        }
        return pairs;
    }

    private static boolean isSameKind(Field field, Field column) {
        return field.type() == column.type()
                || (field.type().isNumeric() && column.type().isNumeric());
    }

    /** From 0 to 1: the share of the longer name's words that the other has too, allowing for a slip. */
    private static double sharedWords(String first, String second) {
        List<String> ours = words(first);
        List<String> theirs = words(second);
        long shared = ours.stream()
                .filter(word -> Names.nearest(word, theirs).isPresent())
                .count();
        return (double) shared / Math.max(1, Math.max(ours.size(), theirs.size()));
    }

    private static List<String> words(String name) {
        return Stream.of(name.split("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static String names(List<Field> fields) {
        return Names.list(fields.stream().map(Field::name).toList(), MOST_NAMED);
    }
}
