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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What surrounds a graph: its folder, its parameters and its metadata, read once. Safe to share between threads. */
public final class Project {
    private final Path folder;
    private final Map<String, String> parameters = new LinkedHashMap<>();

    private final Set<String> expanded = ConcurrentHashMap.newKeySet();
    private final Set<String> secure = new HashSet<>();
    private final Set<String> schemaIds = new LinkedHashSet<>();
    private final Map<String, Schema> schemas = new HashMap<>();
    private final Map<String, String> badSchemas = new HashMap<>();
    private final List<GraphFault> faults = new ArrayList<>();

    private Project(Path folder) {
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
        Project project = new Project((projectFolder != null ? projectFolder : folderOf(graphFile))
                .toAbsolutePath()
                .normalize());
        project.parameters.putAll(overrides);

        for (Element global : graph.globals()) {
            project.define(global, new HashSet<>());
        }
        for (Element metadata : graph.globals("Metadata")) {
            project.readSchema(metadata);
        }
        return project;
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
        return Parameters.expand(text, parameters, expanded::add);
    }

    /** Replaces parameters only, and leaves any other {@code ${...}} for the language's template strings. */
    public String expandCode(String code) {
        return Parameters.expandCode(code, parameters, expanded::add);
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
