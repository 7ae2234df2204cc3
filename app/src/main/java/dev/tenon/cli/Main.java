package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.designer.Designer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point: a verb, or else the designer. */
public final class Main {
    private static final List<Command> COMMANDS = List.of(
            new RunCommand(), new CheckCommand(), new PreviewCommand(), new ExportCommand(), new MemberCommand());

    private Main() {}

    public static void main(String[] args) {
        trimStartUp();
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.exit(run(new Console(out, err, Boolean.getBoolean("tenon.terminal")), args));
    }

    /** Picocli would otherwise load a converter for every type of these packages. */
    static void trimStartUp() {
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    }

    /** Returns the exit status. */
    static int run(Console console, String... args) {
        Command command = COMMANDS.stream()
                .filter(known -> args.length > 0 && known.name().equals(args[0]))
                .findFirst()
                .orElse(null);
        CommandLine line = new CommandLine(command == null ? designerSpec() : spec(command, "tenon " + command.name()))
                .setExpandAtFiles(false);
        try {
            ParseResult call = line.parseArgs(command == null ? args : Arrays.copyOfRange(args, 1, args.length));
            console.verbose(call.hasMatchedOption("--verbose"));
            if (call.isUsageHelpRequested()) {
                line.usage(console.out());
                return Exit.DONE;
            }
            return command == null ? withoutVerb(call, console) : command.execute(call, console);
        } catch (ParameterException e) {
            console.message(e.getMessage() + "\nSee " + line.getCommandName() + " --help.");
            return Exit.INVALID;
        } catch (TenonException | InvalidPathException e) {
            console.message(String.valueOf(e.getMessage()));
            console.trace(e, UnaryOperator.identity());
            return Exit.INVALID;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            console.message(Failures.message(e));
            console.trace(e, UnaryOperator.identity());
            return Exit.FAILED;
        }
    }

    private static int withoutVerb(ParseResult call, Console console) {
        if (call.isVersionHelpRequested()) {
            console.out()
                    .println("Tenon "
                            + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)"));
            return Exit.DONE;
        }
        List<Path> graphs = GraphOptions.files(call).stream().map(Path::of).toList();
        for (Path graph : graphs) {
            if (!Files.exists(graph)) {
                throw new TenonException(
                        "there is no command or file " + Values.quoted(graph.toString()) + "\nSee tenon --help.");
            }
        }
        if (System.getProperty("os.name", "").equals("Linux")
                && requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty()) {
            throw new TenonException(
                    "the designer needs a display, and DISPLAY is not set. To run a graph without one: tenon run GRAPH");
        }
        Designer.open(graphs);
        return Exit.DONE;
    }

    private static CommandSpec designerSpec() {
        CommandSpec spec = baseSpec("tenon");
        spec.usageMessage().description("Opens the designer, or with a command works on graphs without it.");
        spec.addOption(OptionSpec.builder("--version")
                .versionHelp(true)
                .description("Prints the version.")
                .build());
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("GRAPH")
                .arity("0..*")
                .type(String[].class)
                .description("A .grf file to open.")
                .build());
        COMMANDS.forEach(command -> spec.addSubcommand(command.name(), spec(command, command.name())));
        return spec;
    }

    private static CommandSpec spec(Command command, String name) {
        CommandSpec spec = baseSpec(name);
        command.describe(spec);
        return spec;
    }

    private static CommandSpec baseSpec(String name) {
        CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Shows this help.")
                .build());
        spec.addOption(GraphOptions.option("--verbose", "", boolean.class, "Adds a stack trace to a failure."));
        return spec;
    }
}
