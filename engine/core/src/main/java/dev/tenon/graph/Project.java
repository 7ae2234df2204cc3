package dev.tenon.graph;

import dev.tenon.data.Names;
import dev.tenon.data.PathTexts;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What surrounds a graph: its folder, its parameters and its metadata, read once. Safe to share between threads. */
public final class Project {
    /** What starts the name of a setting by which a node sets a parameter of its subgraph. */
    public static final String ARGUMENT = "__";

    /** The node that calls a subgraph, with the graph that has this node. */
    public record Caller(Graph graph, Project project, String node) {}

    private final Path folder;
    private final Map<Path, Graph> unsaved;
    private final @Nullable Caller caller;
    private final Set<String> setByUser = new HashSet<>();
    private final Set<String> inherited = new HashSet<>();
    private final Map<String, String> parameters = new LinkedHashMap<>();

    private final Set<String> expanded = ConcurrentHashMap.newKeySet();
    private final Set<String> secure = new HashSet<>();
    private final Set<String> schemaIds = new LinkedHashSet<>();
    private final Map<String, Schema> schemas = new HashMap<>();
    private final Map<String, String> badSchemas = new HashMap<>();
    private final List<GraphFault> faults = new ArrayList<>();

    private Project(Path folder, Map<Path, Graph> unsaved, @Nullable Caller caller) {
        this.unsaved = unsaved;
        this.caller = caller;
        this.folder = folder;
    }

    /**
     * Reads the parameter and metadata files that the graph names. What is wrong with them is in {@link #faults()}.
     *
     * @param projectFolder null to take the nearest folder at or above the graph that holds {@code workspace.prm}, else
     *     the graph's own, else the working directory
     * @param overrides values that win over every definition
     */
    public static Project of(
            Graph graph, @Nullable Path graphFile, @Nullable Path projectFolder, Map<String, String> overrides) {
        return of(graph, projectFolder != null ? projectFolder : folderOf(graphFile), overrides, List.of(), Map.of());
    }

    /**
     * As {@link #of(Graph, Path, Path, Map)}, with more that comes from outside the graph.
     *
     * @param parameterFiles their values yield only to the overrides and to those of an earlier file in the list
     * @param unsaved subgraphs to use in place of what their files hold
     */
    public static Project of(
            Graph graph,
            Path folder,
            Map<String, String> overrides,
            List<Path> parameterFiles,
            Map<Path, Graph> unsaved) {
        Project project = new Project(folder.toAbsolutePath().normalize(), unsaved, null);
        project.parameters.putAll(overrides);
        parameterFiles.forEach(project::defineFromChosenFile);
        project.setByUser.addAll(project.parameters.keySet());

        for (Element global : graph.globals()) {
            project.define(global, new HashSet<>());
        }
        for (Element metadata : graph.globals("Metadata")) {
            project.readSchema(metadata);
        }
        return project;
    }

    /**
     * The surroundings of the subgraph that a node of this project's graph calls. A parameter has the value that the node
     * sets, else the subgraph's own, else the caller's, else that of a file which the subgraph links to.
     */
    public Project inside(Graph graph, GraphNode call, Graph subgraph) {
        Project inner = new Project(folder, unsaved, new Caller(graph, this, call.id()));
        argumentsOf(call).forEach((name, value) -> inner.parameters.put(name, expandedIfPossible(value)));
        for (Element definition : definitionsIn(subgraph)) {
            inner.define(definition, new HashSet<>());
        }
        parameters.forEach((name, value) -> {
            if (!inner.parameters.containsKey(name)) {
                inner.inherited.add(name);
                inner.parameters.put(name, handedDown(value));
            }
        });
        inner.secure.addAll(secure);
        inner.setByUser.addAll(setByUser);
        inner.setByUser.retainAll(inner.inherited);
        subgraph.globals().forEach(global -> inner.define(global, new HashSet<>()));
        subgraph.globals("Metadata").forEach(inner::readSchema);
        return inner;
    }

    /** The values that a node gives to the parameters of its subgraph, unexpanded. */
    public static Map<String, String> argumentsOf(GraphNode call) {
        Map<String, String> arguments = new LinkedHashMap<>();
        call.settings().forEach((name, value) -> {
            if (name.startsWith(ARGUMENT)) {
                arguments.put(name.substring(ARGUMENT.length()), value);
            }
        });
        return arguments;
    }

    /** The elements that define a parameter in the graph file itself. */
    public static List<Element> definitionsIn(Graph graph) {
        return graph.globals().stream()
                .flatMap(global ->
                        global.name().equals("GraphParameters") ? global.children().stream() : Stream.of(global))
                .filter(element -> element.name().equals("GraphParameter")
                        || element.name().equals("Property"))
                .filter(element -> !element.setting("name").isEmpty()
                        && element.setting("fileURL").isBlank())
                .toList();
    }

    /** Empty unless this was made by {@link #inside}. */
    public Optional<Caller> caller() {
        return Optional.ofNullable(caller);
    }

    /** Whether the parameter has a value from outside the graph files, as with {@code -P}. */
    public boolean isSetByUser(String parameter) {
        return setByUser.contains(parameter);
    }

    /** Whether a subgraph has this parameter from its caller. */
    public boolean isInherited(String parameter) {
        return inherited.contains(parameter);
    }

    /** Reads a subgraph, as {@link GraphReader#read(Path)} does, unless an unsaved version stands in for its file. */
    public Graph subgraph(Path file) {
        Graph edited = unsaved.get(file);
        if (edited != null) {
            return GraphReader.read(GraphWriter.write(edited));
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new TenonException(file + " is not a file");
        }
        return GraphReader.read(file);
    }

    /** As {@link #expand}, but a text that cannot be expanded stays as it is, for its user to report. */
    public String expandedIfPossible(String text) {
        try {
            return expand(text);
        } catch (TenonException reportedWhereUsed) {
            return text;
        }
    }

    public Path folder() {
        return folder;
    }

    /** The file that a path means. Parameters must already be expanded. */
    public Path resolve(String path) {
        try {
            return PathTexts.resolve(folder, path).normalize();
        } catch (InvalidPathException e) {
            throw new TenonException(Values.quoted(path) + " is not a valid path: " + e.getReason(), e);
        }
    }

    /** Each parameter's winning definition, unexpanded. */
    public Map<String, String> parameters() {
        return Collections.unmodifiableMap(parameters);
    }

    /** The parameters that have been put into some text so far. */
    public Set<String> expandedParameters() {
        return Set.copyOf(expanded);
    }

    /** Whether a definition of the parameter says {@code secure="true"}. */
    public boolean isSecure(String parameter) {
        return secure.contains(parameter);
    }

    /**
     * Replaces each {@code ${NAME}} with the parameter, else the environment variable, of that name.
     *
     * @throws TenonException if there is neither, or the parameters form a cycle
     */
    public String expand(String text) {
        return Parameters.expand(text, parameters, this::noteUse);
    }

    /** Replaces parameters only, and leaves any other {@code ${...}} for the language's template strings. */
    public String expandCode(String code) {
        return Parameters.expandCode(code, parameters, this::noteUse);
    }

    /**
     * The schema of a {@code Metadata} element. Backslash escapes in its properties are left as written.
     *
     * @throws TenonException if there is none with this id, or it has a fault
     */
    public Schema schema(String metadataId) {
        Schema schema = schemas.get(metadataId);
        if (schema == null) {
            String fault = badSchemas.get(metadataId);
            throw new TenonException(
                    fault != null
                            ? fault
                            : "unknown metadata " + Values.quoted(metadataId)
                                    + Names.didYouMean(metadataId, schemaIds));
        }
        return schema;
    }

    /** In file order, those with faults included. */
    public List<String> schemaIds() {
        return List.copyOf(schemaIds);
    }

    public List<GraphFault> faults() {
        return Collections.unmodifiableList(faults);
    }

    /** The nearest folder at or above the graph that holds {@code workspace.prm}, else the graph's own. */
    public static Path folderOf(@Nullable Path graphFile) {
        Path own = graphFile == null
                ? null
                : graphFile.toAbsolutePath().normalize().getParent();
        for (Path candidate = own; candidate != null; candidate = candidate.getParent()) {
            if (Files.isRegularFile(candidate.resolve("workspace.prm"))) {
                return candidate;
            }
        }
        return own != null ? own : Path.of("");
    }

    private void noteUse(String parameter) {
        if (expanded.add(parameter) && caller != null && inherited.contains(parameter)) {
            // Expanding it marks it as used in the caller, along with the parameters that it is made of.
            caller.project.expandedIfPossible("${" + parameter + "}");
        }
    }

    /** The value with this project's parameters put in, so that a subgraph's parameters of the same names cannot change it. */
    private String handedDown(String value) {
        try {
            return Parameters.expandCode(value, parameters, unused -> {});
        } catch (TenonException reportedWhereUsed) {
            return value;
        }
    }

    private void defineFromChosenFile(Path file) {
        try {
            Element root = SourceFiles.elementOrProperties(file);
            if (!root.name().matches("GraphParameters?|Properties")) {
                throw new TenonException(file + " holds no parameters: its root element is <" + root.name() + ">");
            }
            define(root, new HashSet<>(Set.of(file)));
        } catch (TenonException e) {
            faults.add(new GraphFault(0, null, "parameter file: " + e.getMessage()));
        }
    }

    private void define(Element element, Set<Path> reading) {
        switch (element.name()) {
            case "GraphParameters" -> element.children().forEach(child -> define(child, reading));
            case "Properties" ->
                element.attributes().forEach((name, value) -> parameters.putIfAbsent(name, value.strip()));
            case "GraphParameter", "GraphParameterFile", "Property" -> {
                String name = element.setting("name");
                if (!element.setting("fileURL").isBlank()) {
                    defineFromFile(element, reading);
                } else if (!name.isEmpty()) {
                    parameters.putIfAbsent(name, element.setting("value"));
                    if (Boolean.parseBoolean(element.setting("secure"))) {
                        secure.add(name);
                    }
                }
            }
            default -> {}
        }
    }

    private void defineFromFile(Element link, Set<Path> reading) {
        boolean inGraph = reading.isEmpty();
        try {
            Path file = resolve(expand(link.setting("fileURL")));
            if (reading.add(file)) {
                define(SourceFiles.elementOrProperties(file), reading);
            }
        } catch (TenonException e) {
            if (!inGraph) {
                throw e;
            }
            faults.add(new GraphFault(link.line(), null, "parameter file: " + e.getMessage()));
        } finally {
            if (inGraph) {
                reading.clear();
            }
        }
    }

    private void readSchema(Element metadata) {
        String id = metadata.setting("id");
        if (id.isEmpty() || !schemaIds.add(id)) {
            String message =
                    id.isEmpty() ? "this metadata has no id" : "earlier metadata has the id " + Values.quoted(id);
            faults.add(new GraphFault(metadata.line(), null, message));
            return;
        }
        try {
            schemas.put(id, Metadata.schema(id, Metadata.recordOf(metadata, this), this));
        } catch (TenonException e) {
            boolean inline = metadata.setting("fileURL").isBlank();
            int line = inline && e instanceof GraphFormatException placed ? placed.line() : metadata.line();
            String message = "metadata " + id + ": " + e.getMessage();
            badSchemas.put(id, message);
            faults.add(new GraphFault(line, null, message));
        }
    }
}
