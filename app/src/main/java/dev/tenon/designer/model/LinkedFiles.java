package dev.tenon.designer.model;

import dev.tenon.component.Attribute;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.edit.NodeSignatures;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Subgraph;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the files that are part of a job without being in its graph: subgraphs, code and the chosen parameter file. It has
 * the graph checked again when one changes, and outdates the results that it bears on.
 */
public final class LinkedFiles {
    /** A node's setting with the value that names a file. The node and the setting are empty for the parameter file. */
    record Link(String node, String setting, String written) {}

    /** What one check has read. */
    record Content(Map<Link, CodeFile> code, Map<Link, Long> fingerprints, Set<Path> files) {
        static final Content NONE = new Content(Map.of(), Map.of(), Set.of());
    }

    private final OpenGraph open;
    private final Map<Link, Long> fingerprints = new HashMap<>();
    private final Set<Path> watched = new HashSet<>();
    private Map<Link, CodeFile> code = Map.of();
    private Map<Path, String> stamps = Map.of();

    LinkedFiles(OpenGraph open) {
        this.open = open;
        open.checker.checked.listen(this::follow);
    }

    /** Reads files, so call it off the UI thread. */
    static Content read(Plan plan, @Nullable Path parameterFile) {
        Content content = new Content(new HashMap<>(), new HashMap<>(), new HashSet<>());
        for (GraphNode node : plan.graph().nodes()) {
            readCode(node, plan.project(), content);
            if (Subgraphs.isCall(node) && plan.node(node.id()).isPresent()) {
                content.fingerprints.put(link(node, Subgraphs.fileSetting()), readSubgraph(node, plan, content.files));
            }
        }
        if (parameterFile != null) {
            content.files.add(parameterFile);
            Project alone =
                    Project.of(Graph.empty(""), plan.project().folder(), Map.of(), List.of(parameterFile), Map.of());
            content.fingerprints.put(
                    new Link("", "", parameterFile.toString()),
                    NodeSignatures.hash(alone.parameters().toString()));
        }
        return content;
    }

    /** The file that a code setting shows, as it was last read. Empty if the code is the graph's own, or the file cannot be read. */
    public Optional<CodeFile> code(String node, Attribute setting) {
        return open.document
                .graph()
                .node(node)
                .flatMap(found -> CodeDraft.fileFor(found, setting).map(file -> code.get(link(found, file))));
    }

    void remember(CodeDraft draft, CodeFile file) {
        code = new HashMap<>(code);
        open.document.graph().node(draft.node()).ifPresent(node -> code.put(link(node, draft.file()), file));
    }

    /** A text that changes with the files of all nodes but this one. */
    String fingerprintWithout(String node) {
        return fingerprints.entrySet().stream()
                .filter(entry -> !entry.getKey().node().equals(node))
                .map(Object::toString)
                .sorted()
                .collect(Collectors.joining());
    }

    /** Looks in the background whether a file has changed. One that cannot be read any more stays watched. */
    void poll() {
        List<Path> files = List.copyOf(watched);
        if (files.isEmpty()) {
            return;
        }
        Background.inOrder(
                () -> {
                    Map<Path, String> now = new HashMap<>();
                    for (Path file : files) {
                        now.put(file, DiskWatch.stamp(file));
                    }
                    return now;
                },
                now -> {
                    if (!now.equals(stamps)) {
                        stamps = now;
                        open.checker.checkAgain();
                    }
                },
                reportedByTheCheck -> {});
    }

    private static Link link(GraphNode node, Attribute file) {
        return new Link(node.id(), file.name(), node.setting(file.name()));
    }

    private static void readCode(GraphNode node, Project project, Content content) {
        for (Attribute setting : Nodes.attributes(node)) {
            CodeDraft.fileFor(node, setting)
                    .ifPresent(file -> readable(node, file, project).ifPresent(read -> {
                        content.code.put(link(node, file), read);
                        content.fingerprints.put(link(node, file), NodeSignatures.hash(read.text()));
                        content.files.add(read.path());
                    }));
        }
    }

    /** The fingerprint of all that a node calls, with the code files of the nodes inside. */
    private static long readSubgraph(GraphNode call, Plan plan, Set<Path> files) {
        StringBuilder parts = new StringBuilder();
        Stream.ofNullable(plan.subgraphs().get(call.id()))
                .flatMap(Subgraph::withNested)
                .forEach(subgraph -> {
                    files.add(subgraph.file());
                    parts.append(Subgraphs.fingerprint(subgraph.graph())).append(' ');
                });
        Content inner = new Content(new HashMap<>(), new LinkedHashMap<>(), files);
        plan.nodes().stream()
                .filter(node -> node.id().startsWith(call.id() + Subgraph.SEPARATOR))
                .forEach(node -> readCode(node.node(), plan.project(), inner));
        return NodeSignatures.hash(parts.append(inner.fingerprints.values()).toString());
    }

    private static Optional<CodeFile> readable(GraphNode node, Attribute file, Project project) {
        try {
            return Optional.of(CodeFile.read(node, file, project));
        } catch (TenonException listedAsAProblem) {
            return Optional.empty();
        }
    }

    private void follow() {
        Content content = open.checker.linkedContent();
        code = content.code;
        watched.addAll(content.files);
        Set<String> changed = new HashSet<>();
        content.fingerprints.forEach((link, now) -> {
            Long before = fingerprints.put(link, now);
            if (before != null && !before.equals(now)) {
                changed.addAll(
                        link.node().isEmpty()
                                ? open.document.signatures().keySet()
                                : Edges.downstream(open.document.graph(), link.node()));
            }
        });
        if (!changed.isEmpty()) {
            open.runner.outdate(changed);
            open.previewer.restart();
            if (!open.checker.foundFields().isEmpty()) {
                open.checker.forgetFoundFields(any -> true);
                open.checker.checkAgain();
            }
        }
        open.checker
                .plan()
                .ifPresent(plan -> open.document.showPorts(plan.subgraphs().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                used -> new Subgraphs.Ports(
                                        used.getValue().inputs(),
                                        used.getValue().outputs())))));
    }
}
