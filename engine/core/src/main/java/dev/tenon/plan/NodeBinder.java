package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.DataFault;
import dev.tenon.component.Declaration;
import dev.tenon.component.Deferred;
import dev.tenon.component.Level;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.Names;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import dev.tenon.language.Diagnostic;
import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import dev.tenon.language.compiler.Compiler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks and binds one node whose sources have been planned. */
final class NodeBinder implements Binder {
    private final Plan plan;
    private final Wiring wiring;
    private final Scope scope;
    private final GraphNode node;
    private final List<Link> inLinks;
    private final List<Link> outLinks;
    private final Settings settings;
    private final List<Schema> inputs = new ArrayList<>();
    private final Map<Integer, Schema> declared = new HashMap<>();
    private final Map<String, CodeUnit> code = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Question> questions = new ArrayList<>();
    private boolean deferred;
    private boolean hidden;
    private boolean readsEarlierOutput;
    private int parallelism;

    NodeBinder(Plan plan, GraphNode node, Wiring wiring) {
        this.plan = plan;
        this.wiring = wiring;
        this.node = node;
        this.inLinks = wiring.into(node.id());
        this.outLinks = wiring.outOf(node.id());
        this.scope = plan.expansion().scopeOf(node.id());
        this.settings = Catalog.installed().settings(node, scope.project());
    }

    PlannedNode plan() {
        readDeclaredOutputs();
        Component component = Catalog.installed().find(node.type()).orElse(null);
        Binding binding = null;
        if (component == null) {
            report(
                    Level.ERROR,
                    "unknown component type " + Values.quoted(node.type())
                            + Names.nearest(node.type(), Catalog.installed().types())
                                    .filter(type -> Names.areClose(type, node.type()))
                                    .map(type -> "; did you mean " + type + "?")
                                    .orElse(""));
        } else if (plan.expansion().isBroken(node.id())) {
            hidden = true;
        } else {
            boolean sound = checkInputs(portsOf(component));
            sound &= checkSettings(component.declaration());
            binding = sound && !hidden && !deferred
                    ? (Fieldless.feedsOnly(inputs) ? Fieldless.bind(this, component) : bind(component))
                    : null;
        }
        boolean broken = hidden || problems.stream().anyMatch(Problem::stopsRun);
        Map<Integer, Schema> schemas = new HashMap<>(binding == null ? Map.of() : binding.outputs());
        schemas.putAll(declared);
        // An output that is not connected yet does not hinder a preview.
        if (component != null) {
            checkOutputs(portsOf(component));
        }
        problems.replaceAll(scope::located);
        boolean endless = (binding != null && binding.isEndless())
                || IntStream.range(0, inLinks.size()).anyMatch(this::isEndless);
        PlannedNode.State state =
                broken ? PlannedNode.State.BROKEN : deferred ? PlannedNode.State.DEFERRED : PlannedNode.State.READY;
        return new PlannedNode(
                node,
                component,
                state,
                inLinks,
                outLinks,
                binding,
                schemas,
                code,
                problems,
                questions,
                parallelism,
                endless,
                readsEarlierOutput);
    }

    private Declaration portsOf(Component component) {
        return plan.expansion().portsOf(node.id()).orElse(component.declaration());
    }

    private void readDeclaredOutputs() {
        for (GraphEdge edge : graph().edgesOutOf(node.id())) {
            String metadata = edge.metadata();
            try {
                if (metadata != null) {
                    declared.put(edge.from().port(), project().schema(project().expand(metadata)));
                }
            } catch (TenonException e) {
                hidden = true;
                if (!project().schemaIds().contains(metadata)) {
                    problems.add(Problem.error(edge.line(), node.id(), "edge " + edge.id() + ": " + e.getMessage()));
                }
            }
        }
    }

    private boolean checkInputs(Declaration declaration) {
        int before = problems.size();
        int next = 0;
        for (Link link : inLinks) {
            int port = link.to().port();
            if (declaration.input(port).isEmpty()) {
                report(
                        Level.ERROR,
                        "edge " + link.edges().get(0).id() + " leads to input " + port + ", which " + declaration.type()
                                + " does not have");
                continue;
            }
            if (port != next) {
                reportMissingInput(declaration, next);
            }
            next = port + 1;
            plan.output(link.from()).ifPresentOrElse(inputs::add, () -> {
                boolean later = plan.node(link.from().node())
                        .filter(PlannedNode::awaitsFields)
                        .isPresent();
                deferred |= later;
                hidden |= !later;
            });
        }
        for (; declaration.input(next).filter(Port::required).isPresent(); next++) {
            reportMissingInput(declaration, next);
        }
        return problems.size() == before;
    }

    private void reportMissingInput(Declaration declaration, int port) {
        report(
                Level.ERROR,
                "input " + port + " (" + declaration.input(port).orElseThrow().label() + ") is not connected");
    }

    private void checkOutputs(Declaration declaration) {
        for (Link link : outLinks) {
            if (declaration.output(link.from().port()).isEmpty()) {
                report(
                        Level.ERROR,
                        "edge " + link.edges().get(0).id() + " starts at output "
                                + link.from().port() + ", which " + declaration.type() + " does not have");
            }
        }
        if (graph().edgesOutOf(node.id()).isEmpty()
                && declaration.outputs().stream().anyMatch(Port::required)) {
            report(Level.ERROR, "no output is connected");
        }
    }

    private boolean checkSettings(Declaration declaration) {
        boolean sound =
                attempt(() -> parallelism = (int) Math.min(settings.number(Catalog.PARALLELISM, 1, 0), Port.LIMIT));
        for (Attribute attribute : declaration.attributes()) {
            // A join reports a missing key itself, and goes on to check its code.
            boolean joinKey =
                    attribute.kind() == Attribute.Kind.HASH_KEY || attribute.kind() == Attribute.Kind.MERGE_KEY;
            sound &= joinKey || attempt(() -> settings.validate(attribute));
        }
        IgnoredSettings.of(node, declaration).forEach((name, warning) -> add(Problem.Kind.WARNING, name, 0, warning));
        return sound;
    }

    private @Nullable Binding bind(Component component) {
        Binding[] made = new Binding[1];
        if (!attempt(() -> made[0] = component.bind(this))) {
            return null;
        }
        Binding binding = made[0];
        boolean sound = problems.stream().noneMatch(Problem::stopsRun);
        for (Link link : sound ? outLinks : List.<Link>of()) {
            int port = link.from().port();
            GraphEdge edge = link.edges().get(0);
            Schema given = binding.output(port).orElse(null);
            Schema wanted = declared.get(port);
            if (given != null && wanted != null) {
                SchemaFit.fault(given, wanted)
                        .ifPresent(fault -> problems.add(Problem.error(
                                edge.line(), node.id(), "the metadata of edge " + edge.id() + " " + fault)));
            } else if (given == null
                    && wanted == null
                    && binding.foundOutput().isEmpty()
                    && portsOf(component).output(port).isPresent()) {
                report(
                        Level.ERROR,
                        "output " + port + " has no fields; assign some, or give edge " + edge.id() + " metadata");
            }
        }
        for (int port = 0; port < inLinks.size(); port++) {
            if (binding.isCollected(port) && isEndless(port)) {
                report(
                        Level.ERROR,
                        "it needs all of input " + port + ", which is endless: a reader upstream has follow=\"true\"");
            }
        }
        return binding;
    }

    private boolean attempt(Runnable check) {
        try {
            check.run();
            return true;
        } catch (Deferred e) {
            deferred = true;
        } catch (SettingException e) {
            Question.behind(e).ifPresent(questions::add);
            add(Problem.Kind.ERROR, e.attribute(), 0, e.getMessage());
        } catch (DataFault e) {
            Question.behind(e).ifPresent(questions::add);
            add(Problem.Kind.DATA_FAULT, "", 0, e.getMessage());
        } catch (RuntimeException e) {
            Question.behind(e).ifPresent(questions::add);
            add(Problem.Kind.ERROR, "", 0, Failures.message(e));
        }
        return false;
    }

    private void add(Problem.Kind kind, String attribute, int codeLine, String message) {
        int line = node.lineOf(attribute);
        problems.add(new Problem(
                kind,
                line == 0 ? 0 : line + Math.max(0, codeLine - 1),
                node.id(),
                attribute,
                codeLine,
                plan.secrets().mask(message)));
    }

    @Override
    public GraphNode node() {
        return node;
    }

    @Override
    public Graph graph() {
        return plan.expansion().graphFor(scope);
    }

    @Override
    public Project project() {
        return scope.project();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public List<Schema> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    @Override
    public int outputCount() {
        return graph().edgesOutOf(node.id()).stream()
                .mapToInt(edge -> Math.min(edge.from().port() + 1, Port.LIMIT))
                .max()
                .orElse(0);
    }

    @Override
    public boolean isConnected(int output) {
        return outLinks.stream().anyMatch(link -> link.from().port() == output);
    }

    @Override
    public Optional<Schema> declaredOutput(int port) {
        return Optional.ofNullable(declared.get(port));
    }

    @Override
    public boolean isEndless(int input) {
        return plan.node(inLinks.get(input).from().node())
                .filter(PlannedNode::endless)
                .isPresent();
    }

    @Override
    public boolean isPreview() {
        return plan.isPreview();
    }

    @Override
    public List<GraphNode> nodesOfPhase() {
        Set<GraphNode> enabled = Set.copyOf(wiring.order());
        return graph().nodes().stream()
                .filter(other -> other.phase() == node.phase() && enabled.contains(other))
                .toList();
    }

    @Override
    public boolean isRunStarting() {
        return plan.hasStarted(node);
    }

    @Override
    public boolean isWrittenEarlier(Path file) {
        boolean written =
                plan.mayWriteBefore(node.phase(), file.toAbsolutePath().normalize());
        readsEarlierOutput |= written;
        return written && !isRunStarting();
    }

    @Override
    public void report(Level level, String message) {
        add(level == Level.ERROR ? Problem.Kind.ERROR : Problem.Kind.WARNING, "", 0, message);
    }

    @Override
    public void report(Level level, Attribute attribute, String message) {
        add(
                level == Level.ERROR ? Problem.Kind.ERROR : Problem.Kind.WARNING,
                attribute.name(),
                0,
                attribute.name() + ": " + message);
    }

    @Override
    public void report(Attribute attribute, TenonException fault) {
        Question.behind(fault).ifPresent(questions::add);
        report(Level.ERROR, attribute, fault.getMessage());
    }

    @Override
    public Program compile(Attribute attribute, String text, @Nullable Path file, Environment environment) {
        Program program = Compiler.compile(text, environment);
        code.put(attribute.name(), new CodeUnit(text, environment, program));
        for (Diagnostic found : program.diagnostics()) {
            add(
                    found.isError() ? Problem.Kind.ERROR : Problem.Kind.WARNING,
                    attribute.name(),
                    file == null ? found.line() : 0,
                    (file == null ? attribute.name() : file) + ", " + found);
        }
        return program;
    }
}
