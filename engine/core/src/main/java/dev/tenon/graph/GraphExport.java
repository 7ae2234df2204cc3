package dev.tenon.graph;

import dev.tenon.data.TenonException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one file that needs nothing but the data, and that can be passed on: it holds no password. */
public final class GraphExport {
    private static final Map<String, String> CODE_FILES = Map.of(
            "transformURL", "transform",
            "generateURL", "generate",
            "normalizeURL", "normalize",
            "denormalizeURL", "denormalize",
            "partitionURL", "partitionSource");
    private static final List<String> CONFIG_FILES = List.of("dbConfig", "lookupConfig", "seqConfig");
    private static final Pattern IMPORT = Pattern.compile("(?m)^[ \\t]*import\\s+([\"'])(.+?)\\1\\s*;?");

    private final Project project;
    private final Set<String> secretParameters = new HashSet<>();

    private GraphExport(Project project) {
        this.project = project;
    }

    /**
     * Inlines metadata, parameter, connection and code files. A password becomes a reference to a parameter that the
     * result does not define.
     *
     * @throws TenonException if one of those files cannot be read
     */
    public static Graph selfContained(Graph graph, Project project) {
        for (GraphFault fault : project.faults()) {
            if (fault.message().startsWith("parameter file")) {
                throw new TenonException(fault.message());
            }
        }
        GraphExport export = new GraphExport(project);
        Graph inlined = graph.mapGlobals(export::inlineGlobal).mapNodes(export::inlineCode);
        Graph cleaned = inlined.withRoot(export.withoutPasswords(inlined.root(), ""));
        return project.parameters().isEmpty() ? cleaned : cleaned.withGlobal(export.parameters(graph));
    }

    private @Nullable Element inlineGlobal(Element global) {
        if (global.name().equals("GraphParameters") || global.name().equals("Property")) {
            return null;
        }
        if (global.name().equals("Metadata") && !global.setting("fileURL").isBlank()) {
            return global.with("fileURL", null).withContent(List.of(Metadata.recordOf(global, project)));
        }
        Element result = global;
        for (String link : CONFIG_FILES) {
            if (!global.setting(link).isBlank()) {
                Element config = SourceFiles.elementOrProperties(file(global.setting(link)));
                for (Map.Entry<String, String> setting : config.settings().entrySet()) {
                    if (!result.settings().containsKey(setting.getKey())) {
                        result = result.with(setting.getKey(), setting.getValue());
                    }
                }
                result = result.with(link, null);
            }
        }
        return result;
    }

    private GraphNode inlineCode(GraphNode node) {
        GraphNode result = node;
        String charset = node.setting("charset").isBlank() ? "UTF-8" : node.setting("charset");
        try {
            for (Map.Entry<String, String> pair : new TreeMap<>(CODE_FILES).entrySet()) {
                String code = node.setting(pair.getValue());
                if (code.isBlank() && !node.setting(pair.getKey()).isBlank()) {
                    code = text(file(node.setting(pair.getKey())), charset);
                }
                if (!code.isBlank()) {
                    result = result.with(pair.getKey(), null)
                            .with(pair.getValue(), withImports(code, charset, new HashSet<>()));
                }
            }
            if (!node.setting("dbConnection").isBlank() && !node.setting("url").isBlank()) {
                result = result.with("url", null).with("sqlQuery", text(file(node.setting("url")), charset));
            }
        } catch (TenonException e) {
            throw new TenonException(node.id() + ": " + e.getMessage(), e);
        }
        return result;
    }

    private String withImports(String code, String charset, Set<Path> included) {
        return IMPORT.matcher(code).replaceAll(found -> {
            Path file = file(found.group(2));
            return included.add(file)
                    ? Matcher.quoteReplacement(withImports(text(file, charset), charset, included) + "\n")
                    : "";
        });
    }

    private Path file(String url) {
        return project.resolve(project.expand(url));
    }

    private String text(Path file, String charset) {
        return SourceFiles.decode(SourceFiles.bytes(file), project.expand(charset));
    }

    private Element withoutPasswords(Element element, String parentId) {
        String id = element.settings().getOrDefault("id", parentId);
        String standIn = "${" + (id + "_PASSWORD").toUpperCase(Locale.ROOT).replaceAll("\\W|^\\d", "_") + "}";
        Element result =
                element.mapChildren(child -> Element.isSetting(child.name()) ? child : withoutPasswords(child, id));
        for (Map.Entry<String, String> setting : element.settings().entrySet()) {
            String value = setting.getValue();
            boolean password = Passwords.isPasswordName(setting.getKey()) && !value.matches("true|false");
            String cleaned =
                    password ? hide(value, standIn) : Passwords.replaceInUrl(value, found -> hide(found, standIn));
            result = result.with(setting.getKey(), cleaned);
        }
        return result;
    }

    private String hide(String password, String standIn) {
        markSecret(password);
        return password.isEmpty() || Passwords.isReference(password) ? password : standIn;
    }

    private void markSecret(String text) {
        Matcher reference = Parameters.REFERENCE.matcher(text);
        while (reference.find()) {
            if (secretParameters.add(reference.group(1))) {
                markSecret(project.parameters().getOrDefault(reference.group(1), ""));
            }
        }
    }

    private Element parameters(Graph graph) {
        Map<String, Element> written = new HashMap<>();
        for (Element group : graph.globals("GraphParameters")) {
            group.children("GraphParameter").forEach(own -> written.putIfAbsent(own.setting("name"), own));
        }
        List<Element> all = new ArrayList<>();
        project.parameters().forEach((name, value) -> {
            if (project.isSecure(name) || Passwords.isPasswordName(name)) {
                markSecret("${" + name + "}");
                secretParameters.add(name);
            }
            Element parameter =
                    written.getOrDefault(name, Element.named("GraphParameter").withAttribute("name", name));
            all.add(withoutPasswords(parameter.with("value", value), name));
        });
        all.removeIf(parameter -> secretParameters.contains(parameter.setting("name")));
        return Element.named("GraphParameters").withContent(all);
    }
}
