package dev.tenon.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.designer.Designer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Options;

/** {@code tenon} without a verb. */
final class DesignerCommand implements Command {
    @Override
    public String syntax() {
        return "[GRAPH...]";
    }

    @Override
    public String description() {
        return "Opens the designer. With one of these commands, it works without a window:";
    }

    @Override
    public void addOptions(Options options) {
        options.addOption(Arguments.option("version", "", "Prints the version."));
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        if (arguments.has("version")) {
            console.out()
                    .println("Tenon "
                            + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)"));
            return Exit.DONE;
        }
        List<Path> graphs = arguments.operands().stream().map(Path::of).toList();
        for (Path graph : graphs) {
            if (!Files.exists(graph)) {
                throw new TenonException(
                        "there is no command or file " + Values.quoted(graph.toString()) + "; see --help");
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
}
