package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Problem;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the engine's messages, which speak of the graph's XML, into the words of the canvas and the forms. */
public final class Wording {
    private static final String VALUE_NEEDED = ": a value is needed. ";

    /** Its groups are a user's value in quotes, which is left alone; a port's side and number; and a name with any {@code =} after it. */
    private static final Pattern TERM = Pattern.compile("(\"[^\"\\n]*\")|\\b(input|output) (\\d{1,4})\\b"
            + "|(?<![^\\s(])(\\w++)(?:(=(?=\"))|(?=[:;,.)]?(?:\\s|$)))");

    /** A port's label in quotes, and again in the brackets where the engine gave it after the port's number. */
    private static final Pattern LABEL_TWICE = Pattern.compile("(“([^”]+)”) \\(\\2\\)");

    private Wording() {}

    /** Whether the problem is only that a setting is still empty. */
    public static boolean isPrompt(Problem problem) {
        return problem.message().startsWith(problem.attribute() + VALUE_NEEDED);
    }

    /** For a list of problems, where nothing else says which setting is meant. */
    public static String of(Problem problem, Graph graph) {
        String label = attribute(graph, problem.node(), problem.attribute())
                .map(Attribute::label)
                .orElse("");
        String text = underItsSetting(problem, graph);
        return label.isEmpty() || isPrompt(problem) || !problem.message().startsWith(problem.attribute())
                ? text
                : label + ": " + text;
    }

    /** Without the name of the setting that the message starts with. */
    public static String underItsSetting(Problem problem, Graph graph) {
        if (problem.attribute().equals(Subgraphs.ELSEWHERE)) {
            return problem.message();
        }
        Optional<Attribute> attribute = attribute(graph, problem.node(), problem.attribute());
        if (attribute.isEmpty()) {
            return translated(problem.message(), graph, problem.node());
        }
        return isPrompt(problem)
                ? prompt(attribute.get())
                : translated(
                        problem.message().replaceFirst("^" + Pattern.quote(problem.attribute()) + "[:,] ", ""),
                        graph,
                        problem.node());
    }

    /** The message of a run or a preview, which starts with the id of the node at fault. */
    public static String ofFailure(String message, Graph graph) {
        int colon = message.indexOf(": ");
        String node = message.substring(0, Math.max(0, colon));
        if (graph.node(node).isEmpty()) {
            return translated(message, graph, "");
        }
        String rest = message.substring(colon + 2);
        return Nodes.label(graph, node) + ": "
                + of(new Problem(Problem.Kind.ERROR, 0, node, rest.split("[:,] ", 2)[0], 0, rest), graph);
    }

    /** What to do in a setting's editor. Where the editor writes the syntax, the declared help would only explain that. */
    public static String help(Attribute attribute) {
        return switch (attribute.kind()) {
            case HASH_KEY, MERGE_KEY ->
                KeyPairs.isOptional(attribute)
                        ? "Pair a field of each input, once for each field."
                        : "Pair the fields that must be equal for two rows to match.";
            case SORT_KEY -> "Choose the fields to order by, the most important first.";
            case MAPPING -> "Press “+ Add field” for each result, and choose how it is worked out.";
            case MEASURE -> "Choose what each cell shows, and of which field.";
            case SELECTION -> "Tick the fields to keep. Click a name to change it, and drag to reorder.";
            case FORMULAS -> "Name a field, and type how it is worked out.";
            case STACKING -> "Fields of the same name are stacked. Pair those that have different names.";
            case EXPRESSION -> "Choose a field, how to test it, and a value.";
            default -> attribute.help();
        };
    }

    private static String prompt(Attribute attribute) {
        return switch (attribute.kind()) {
            case INPUT_FILE -> "Choose the file to read.";
            case OUTPUT_FILE -> "Name the file to write.";
            case CONNECTION -> "Choose a connection, or add one.";
            case FIELD, LOOKUP_FIELD -> "Choose the field for “" + attribute.label() + "”.";
            case FIELDS -> "Choose the fields for “" + attribute.label() + "”.";
            case HASH_KEY, MERGE_KEY, SORT_KEY, MAPPING, MEASURE, SELECTION, FORMULAS, STACKING, EXPRESSION ->
                help(attribute);
            default -> "Fill in “" + attribute.label() + "”. " + attribute.help();
        };
    }

    private static String translated(String message, Graph graph, String node) {
        String translated = TERM.matcher(message)
                .replaceAll(term ->
                        Matcher.quoteReplacement(translated(term, graph, node).orElse(term.group())));
        return LABEL_TWICE.matcher(translated).replaceAll("$1");
    }

    private static Optional<String> translated(MatchResult term, Graph graph, String node) {
        if (term.group(1) != null) {
            return Optional.empty();
        }
        if (term.group(2) != null) {
            return port(
                    graph,
                    new PortRef(node, Integer.parseInt(term.group(3))),
                    term.group(2).equals("input"));
        }
        String name = term.group(4);
        boolean assigned = term.group(5) != null;
        // A name in small letters may be an ordinary word of the sentence.
        if (!assigned && name.equals(name.toLowerCase(Locale.ROOT))) {
            return Optional.empty();
        }
        return attribute(graph, node, name)
                .map(attribute -> "“" + attribute.label() + "”" + (assigned ? " to " : ""))
                .or(() -> graph.node(name)
                        .filter(other -> !assigned && !other.label().equalsIgnoreCase(name))
                        .map(other -> "“" + other.label() + "”"));
    }

    /** An input goes by the node that feeds it, and any other port by its label. */
    private static Optional<String> port(Graph graph, PortRef port, boolean input) {
        if (input && graph.edgeInto(port).isPresent()) {
            return Optional.of("“" + Nodes.inputName(graph, port) + "”");
        }
        return graph.node(port.node())
                .flatMap(Nodes::declaration)
                .flatMap(declaration -> input ? declaration.input(port.port()) : declaration.output(port.port()))
                .map(declared -> (input ? "the input “" : "the output “") + declared.label() + "”");
    }

    private static Optional<Attribute> attribute(Graph graph, String node, String name) {
        return graph.node(node).flatMap(Nodes::declaration).flatMap(declaration -> declaration.attribute(name));
    }
}
