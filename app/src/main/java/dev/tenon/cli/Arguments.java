package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** The arguments of one command. An option is named without its dashes. */
record Arguments(CommandLine line) {
    /** @param label what its value is called in the help; empty for an option without one */
    static Option option(String name, String label, String description) {
        Option.Builder option =
                name.length() == 1 ? Option.builder(name) : Option.builder().longOpt(name);
        return (label.isEmpty() ? option : option.hasArg().argName(label))
                .desc(description)
                .get();
    }

    boolean has(String option) {
        return line.hasOption(option);
    }

    /** Every value of an option that may be repeated. */
    List<String> texts(String option) {
        return has(option) ? List.of(line.getOptionValues(option)) : List.of();
    }

    /** The option's last value. */
    String text(String option, String absent) {
        return texts(option).stream().reduce(absent, (earlier, later) -> later);
    }

    String required(String option) {
        if (!has(option)) {
            throw new TenonException((option.length() == 1 ? "-" : "--") + option + " is needed; see --help");
        }
        return text(option, "");
    }

    int number(String option, int least, int most, int absent) {
        String text = text(option, String.valueOf(absent));
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw new TenonException(
                    "--" + option + " takes a number from " + least + " to " + most + ", not " + Values.quoted(text));
        }
        return Integer.parseInt(text);
    }

    /** What is not an option. */
    List<String> operands() {
        return line.getArgList();
    }

    /** The one graph that the command works on. */
    String graph() {
        if (operands().size() != 1) {
            throw new TenonException("one GRAPH is needed"
                    + (operands().isEmpty() ? "" : ", not " + operands().size()) + "; see --help");
        }
        return operands().get(0);
    }
}
