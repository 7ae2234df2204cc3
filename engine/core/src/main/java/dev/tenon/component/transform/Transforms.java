package dev.tenon.component.transform;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Settings;
import dev.tenon.component.resources.GraphResources;
import dev.tenon.component.resources.MemoryTable;
import dev.tenon.component.resources.RunEntry;
import dev.tenon.component.resources.RunSequence;
import dev.tenon.data.TenonException;
import dev.tenon.graph.GraphNode;
import dev.tenon.language.CodeWatch;
import dev.tenon.language.Environment;
import dev.tenon.language.Host;
import dev.tenon.language.Program;
import dev.tenon.language.Resources;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The attributes of components that run code, and the link between that code and the engine. */
public final class Transforms {
    public static final Attribute TRANSFORM = Attribute.of(
                    "transform", "Transform", Attribute.Kind.CODE, "The code that makes each output record.")
            .with(Attribute.Trait.ASSIGNS_FIELDS);
    /** For joins and maps, whose new nodes start with code that passes on every field. */
    public static final Attribute PREFILLED_TRANSFORM = TRANSFORM.with(Attribute.Trait.PREFILLED);

    public static final Attribute TRANSFORM_URL = Attribute.of(
                    "transformURL",
                    "Transform file",
                    Attribute.Kind.INPUT_FILE,
                    "A file with the code, used when transform is empty.")
            .fileOf(TRANSFORM)
            .advanced();
    public static final Attribute CHARSET = Attribute.of(
                    "charset", "Charset", Attribute.Kind.CHARSET, "The encoding of the code's file.")
            .byDefault("UTF-8")
            .advanced();
    public static final Attribute ERROR_ACTIONS = Attribute.of(
                    "errorActions",
                    "Error actions",
                    Attribute.Kind.TEXT,
                    "What negative return codes do, such as -1=CONTINUE;MIN_INT=STOP.")
            .advanced();

    private Transforms() {}

    /** Compiles {@link #TRANSFORM} or its file; empty if the node has neither. */
    public static Optional<Program> compile(Binder binder, Environment environment) {
        return compile(binder, TRANSFORM, TRANSFORM_URL, environment);
    }

    /** Compiles the code in {@code inline}, else in the file that {@code url} names; empty if there is neither. */
    public static Optional<Program> compile(Binder binder, Attribute inline, Attribute url, Environment environment) {
        Settings settings = binder.settings();
        binder.warnIfHidden(inline, url);
        if (settings.has(inline)) {
            return Optional.of(compile(binder, inline, environment));
        }
        if (settings.has(url)) {
            Path file = settings.path(url);
            String code = binder.project().expandCode(settings.fileText(url, CHARSET));
            return Optional.of(binder.compile(url, code, file, within(binder, environment)));
        }
        if (namesJavaClass(binder.node(), inline)) {
            throw new TenonException(inline.name()
                    + "Class names a Java transform, which Tenon cannot run; rewrite it in " + inline.name());
        }
        return Optional.empty();
    }

    /** Whether the node, as CloverETL allows, names a Java class in place of this code. */
    public static boolean namesJavaClass(GraphNode node, Attribute code) {
        return !node.setting(code.name() + "Class").isBlank();
    }

    /** Compiles one attribute's value. */
    public static Program compile(Binder binder, Attribute attribute, Environment environment) {
        return binder.compile(attribute, binder.settings().text(attribute), null, within(binder, environment));
    }

    /** The engine's services for running code. */
    public static Host host(OperatorContext context) {
        return new Host() {
            @Override
            public boolean isCancelled() {
                return context.isCancelled();
            }

            @Override
            public @Nullable CodeWatch codeWatch() {
                return context.codeWatch();
            }

            @Override
            public void skipped(long recordNumber, int code, String message) {
                context.losses().skipped(1);
                Host.super.skipped(recordNumber, code, message);
            }

            @Override
            public LongAdder nullsAsText(String place) {
                return context.losses().nullsAsText(place);
            }

            @Override
            public Host.Sequence sequence(Resources.Counter counter) {
                return RunSequence.of(counter, context);
            }

            @Override
            public AtomicReference<@Nullable Object> dictionary(Resources.Entry entry) {
                return RunEntry.of(entry, context).value();
            }

            @Override
            public Host.LookupTable lookupTable(Resources.Table table) {
                return MemoryTable.of(table, context);
            }

            @Override
            public void log(Host.LogLevel level, String message) {
                context.log(
                        switch (level) {
                            case TRACE, DEBUG, INFO -> Level.INFO;
                            case WARN -> Level.WARNING;
                            case ERROR, FATAL -> Level.ERROR;
                        },
                        message);
            }
        };
    }

    private static Environment within(Binder binder, Environment environment) {
        return environment
                .withErrorActions(binder.settings().text(ERROR_ACTIONS))
                .withResources(new GraphResources(
                        binder.graph(), binder.project(), binder.settings().charset(CHARSET)));
    }
}
