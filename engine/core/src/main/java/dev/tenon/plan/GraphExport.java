package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.Relation;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFault;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.Parameters;
import dev.tenon.graph.Passwords;
import dev.tenon.graph.Project;
import dev.tenon.graph.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one file that needs nothing but the data, and that can be passed on: it holds no password. */
public final class GraphExport {

    private static final List<String> CONFIG_FILES = List.of("dbConfig", "lookupConfig", "seqConfig");
    private static final Pattern IMPORT = Pattern.compile("(?m)^[ \\t]*import\\s+([\"'])(.+?)\\1\\s*;?");

    private final Project project;
    private final Set<String> secretParameters = new HashSet<>();

    private GraphExport(Project project) {
        this.project = project;
    }

    /**
     * Inlines subgraphs, and metadata, parameter, connection and code files. A password becomes a reference to a parameter that the
     * result does not define.
     *
     * @throws TenonException if one of those files cannot be read
     */
    public static Graph selfContained(Graph graph, Project project) {
        if (graph.nodes().stream().noneMatch(node -> SubgraphFiles.isCall(node, project))) {
            return withoutFiles(graph, project);
        }
        Expansion expansion = Expansion.of(graph, project);
        expansion.problems().stream().filter(Problem::stopsRun).findFirst().ifPresent(problem -> {
            throw new TenonException(new Secrets(graph, project, expansion.otherScopes()).mask(problem.toString()));
        });
        requireParameterFiles(project);
        Graph whole = SubgraphInliner.inline(withFilesInlined(graph, project), project, expansion.subgraphs());
        return withoutFiles(whole, Project.of(whole, null, project.folder(), project.parameters()));
    }

    /** The graph with its parameters written out, and with the content of the files that it links to. It still holds its passwords. */
    static Graph withFilesInlined(Graph graph, Project project) {
        GraphExport export = new GraphExport(project);
        Map<String, Element> written = new HashMap<>();
        Project.definitionsIn(graph).forEach(own -> written.putIfAbsent(own.setting("name"), own));
        List<Element> parameters = new ArrayList<>();
        project.parameters().forEach((name, value) -> {
            if (!project.isInherited(name)) {
                Element parameter = written.getOrDefault(
                                name, Element.named("GraphParameter").withAttribute("name", name))
                        .with("value", value);
                parameters.add(project.isSecure(name) ? parameter.with("secure", "true") : parameter);
            }
        });
        return graph.mapGlobals(export::inlineGlobal)
                .mapNodes(export::inlineCode)
                .withGlobal(Element.named("GraphParameters").withContent(parameters));
    }

    private static void requireParameterFiles(Project project) {
        for (GraphFault fault : project.faults()) {
            if (fault.message().startsWith("parameter file")) {
                throw new TenonException(fault.message());
            }
        }
    }

    private static Graph withoutFiles(Graph graph, Project project) {
        requireParameterFiles(project);
        GraphExport export = new GraphExport(project);
        Graph inlined = graph.mapGlobals(export::inlineGlobal).mapNodes(export::inlineCode);
        Graph cleaned = inlined.withRoot(export.withoutPasswords(inlined.root(), ""));
        return project.parameters().isEmpty() ? cleaned : cleaned.withGlobal(export.parameters(graph));
    }

    private @Nullable Element inlineGlobal(Element global) {
        if (global.name().matches("GraphParameters?|GraphParameterFile|Property")) {
            return null;
        }
        if (global.name().equals("Metadata") && !global.setting("fileURL").isBlank()) {
            return global.with("fileURL", null).withContent(List.of(Metadata.recordOf(global, project)));
        }
        return withConfigFiles(global, project);
    }

    /** The element with the settings of the properties file that it links to. */
    static Element withConfigFiles(Element global, Project project) {
        Element result = global;
        for (String link : CONFIG_FILES) {
            if (!global.setting(link).isBlank()) {
                Element config = SourceFiles.elementOrProperties(project.resolve(project.expand(global.setting(link))));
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
        try {
            for (Declaration declaration : declarationsFor(node)) {
                for (Attribute attribute : declaration.attributes()) {
                    result = inline(result, attribute, declaration);
                }
            }
        } catch (TenonException e) {
            throw new TenonException(node.id() + ": " + e.getMessage(), e);
        }
        return result;
    }

    /**
     * A node of an unknown type may still run in CloverETL, so it is treated as any known component would be. Those that
     * need a connection count only if the node has one, since their setting for a file is a plain word.
     */
    private static List<Declaration> declarationsFor(GraphNode node) {
        Catalog catalog = Catalog.installed();
        return catalog.find(node.type())
                .map(component -> List.of(component.declaration()))
                .orElseGet(() -> catalog.declarations()
                        .filter(known -> known.firstOfKind(Attribute.Kind.CONNECTION)
                                .filter(connection ->
                                        node.setting(connection.name()).isBlank())
                                .isEmpty())
                        .toList());
    }

    /** Puts the text of the setting's file into the setting, and into code the files that it imports. */
    private GraphNode inline(GraphNode node, Attribute setting, Declaration declaration) {
        String written = node.setting(Transforms.CHARSET.name());
        String charset = written.isBlank() ? Transforms.CHARSET.defaultValue() : written;
        String text = node.setting(setting.name());
        GraphNode result = node;
        Attribute link = declaration.fileOf(setting).orElse(null);
        if (link != null) {
            boolean wins = link.relations(Relation.FileOf.class).stream().anyMatch(Relation.FileOf::wins);
            if (!node.setting(link.name()).isBlank() && (wins || text.isBlank())) {
                text = text(file(node.setting(link.name())), charset);
            }
            result = node.with(link.name(), null);
        }
        if (text.isBlank()) {
            return node;
        }
        return result.with(
                setting.name(),
                setting.kind() == Attribute.Kind.CODE ? withImports(text, charset, new HashSet<>()) : text);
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
