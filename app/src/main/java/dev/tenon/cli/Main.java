package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The entry point: a verb, or else the designer. */
public final class Main {
    private static final List<Command> COMMANDS = List.of(
            new RunCommand(),
            new CheckCommand(),
            new PreviewCommand(),
            new TraceCommand(),
            new ExportCommand(),
            new MemberCommand());

    private Main() {}

    public static void main(String[] args) {
        Preload.start();
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.exit(run(new Console(out, err, Boolean.getBoolean("tenon.terminal")), args));
    }

    /** Returns the exit status. */
    static int run(Console console, String... args) {
        int exit = execute(console, args);
        // A run that started has ended its log itself. This ends that of a graph that was refused.
        console.endJournal("failed", exit);
        return exit;
    }

    private static int execute(Console console, String... args) {
        Optional<Command> verb = COMMANDS.stream()
                .filter(known -> args.length > 0 && known.name().equals(args[0]))
                .findFirst();
        Command command = verb.orElseGet(DesignerCommand::new);
        Options options = new Options();
        command.addOptions(options);
        options.addOption(Arguments.option("verbose", "", "Adds a stack trace to a failure."))
                .addOption("h", "help", false, "Shows this help.");
        try {
            Arguments arguments = new Arguments(DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(
                            options,
                            Arrays.stream(args)
                                    .skip(verb.isPresent() ? 1 : 0)
                                    .flatMap(Main::detached)
                                    .toArray(String[]::new)));
            console.verbose(arguments.has("verbose"));
            if (arguments.has("help")) {
                console.out().print(help(command, options, verb.isPresent() ? List.of() : COMMANDS));
                return Exit.DONE;
            }
            return command.execute(arguments, console);
        } catch (ParseException e) {
            console.message(e.getMessage() + "; see --help");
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

    /** {@code -PNAME=VALUE} is {@code -P NAME=VALUE}. A bare {@code --log} gets its value, or it would take the graph for one. */
    private static Stream<String> detached(String argument) {
        if (argument.equals("--log")) {
            return Stream.of("--log=text");
        }
        return argument.startsWith("-P") && argument.length() > 2
                ? Stream.of("-P", argument.substring(2))
                : Stream.of(argument);
    }

    private static String help(Command command, Options options, List<Command> verbs) {
        String row = "  %-22s %s%n";
        StringBuilder help = new StringBuilder(
                "Usage: tenon " + command.syntax() + " [OPTION...]\n" + command.description() + "\n\n");
        verbs.forEach(verb -> help.append(String.format(row, verb.syntax(), verb.description())));
        for (Option option : options.getOptions()) {
            help.append(String.format(
                    row,
                    (option.hasLongOpt() ? "--" + option.getLongOpt() : "-" + option.getOpt())
                            + (option.hasOptionalArg()
                                    ? "[=" + option.getArgName() + "]"
                                    : option.hasArg() ? " " + option.getArgName() : ""),
                    option.getDescription()));
        }
        return help.toString();
    }
}
