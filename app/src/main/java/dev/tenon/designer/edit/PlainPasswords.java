package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Passwords;
import dev.tenon.plan.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The passwords that a graph holds as plain text, and the graph with references in their place. */
public final class PlainPasswords {
    private final Map<String, String> values = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Set<String> referenced = new HashSet<>();
    private final Set<String> defined;
    private final Graph without;

    public PlainPasswords(Graph graph) {
        defined = GraphParameters.of(graph).keySet();
        // Parameters come last, since one is a password also if a password setting refers to it.
        without = graph.mapNodes(node -> new GraphNode(cleaned(node.element(), node.id(), true), node.phase()))
                .mapGlobals(global -> holdsParameters(global) ? global : cleaned(global, global.setting("id"), false))
                .mapGlobals(global -> holdsParameters(global) ? cleanedParameters(global) : global);
    }

    /** A warning for each password. None quotes it. */
    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    public Graph without() {
        return without;
    }

    /** The passwords that were taken out, by the parameter that stands for each in {@link #without}. */
    public Map<String, String> values() {
        return Map.copyOf(values);
    }

    private static boolean holdsParameters(Element global) {
        return Set.of("GraphParameters", "GraphParameter", "Property").contains(global.name());
    }

    private Element cleaned(Element element, String id, boolean isNode) {
        Element result = element;
        for (Map.Entry<String, String> setting : element.settings().entrySet()) {
            String name = setting.getKey();
            UnaryOperator<String> hide = text -> {
                if (Passwords.isReference(text)) {
                    referenced.add(text.substring(2, text.length() - 1));
                }
                return hidden(text, id, element.lineOf(name), isNode ? name : "");
            };
            if (Passwords.isPasswordName(name) && !setting.getValue().matches("true|false")) {
                result = result.with(name, hide.apply(setting.getValue()));
            } else if (name.toLowerCase(Locale.ROOT).endsWith("url")) {
                result = result.with(name, Passwords.replaceInUrl(setting.getValue(), hide));
            }
        }
        return result;
    }

    /** A parameter whose name marks it as a password is removed, so that an environment variable of that name can supply it. */
    private @Nullable Element cleanedParameters(Element element) {
        if (element.name().equals("GraphParameters")) {
            return element.mapChildren(this::cleanedParameters);
        }
        String name = element.setting("name");
        String value = element.setting("value");
        if (!isPlain(value) && !value.contains("://")) {
            return element;
        }
        if (Passwords.isPasswordName(name) && isPlain(value)) {
            values.putIfAbsent(name, value);
            warn(name, name, element.line(), "");
            return null;
        }
        UnaryOperator<String> hide = text -> hidden(text, name, element.line(), "");
        return element.with(
                "value",
                referenced.contains(name) || element.setting("secure").equals("true")
                        ? hide.apply(value)
                        : Passwords.replaceInUrl(value, hide));
    }

    /** CloverETL marks what it has encrypted with {@code enc#}. */
    private static boolean isPlain(String text) {
        return !text.isEmpty() && !text.contains("${") && !text.startsWith("enc#");
    }

    private String hidden(String text, String owner, int line, String nodeSetting) {
        if (!isPlain(text)) {
            return text;
        }
        String stem = owner.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^\\d", "_$0");
        String parameter = stem + "_PASSWORD";
        for (int number = 2;
                defined.contains(parameter)
                        || !values.getOrDefault(parameter, text).equals(text);
                number++) {
            parameter = stem + "_" + number + "_PASSWORD";
        }
        values.put(parameter, text);
        warn(owner, parameter, line, nodeSetting);
        return "${" + parameter + "}";
    }

    private void warn(String owner, String parameter, int line, String nodeSetting) {
        problems.add(new Problem(
                Problem.Kind.WARNING,
                line,
                nodeSetting.isEmpty() ? "" : owner,
                nodeSetting,
                0,
                (nodeSetting.isEmpty() ? owner : nodeSetting)
                        + ": a password is saved as plain text. Choose Graph › Take passwords out; later runs then"
                        + " read it from the environment variable " + parameter + "."));
    }
}
