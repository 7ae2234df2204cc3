package dev.tenon.language.library;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.Host;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Texts;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Logging and failing. */
public final class MessageFunctions {
    private MessageFunctions() {}

    public static void printErr(Machine machine, @Nullable Object message, boolean withPlace) {
        machine.log(
                Host.LogLevel.WARN,
                Texts.of(message, machine.isCtl2()) + (withPlace ? " (" + machine.place() + ")" : ""));
    }

    public static void printLog(Machine machine, String level, @Nullable Object message) {
        for (Host.LogLevel known : Host.LogLevel.values()) {
            if (known.name().equalsIgnoreCase(level)) {
                machine.log(known, Texts.of(message, machine.isCtl2()));
                return;
            }
        }
        throw new TenonException(Values.quoted(level) + " is not one of trace, debug, info, warn, error and fatal");
    }

    public static void log(Machine machine, List<?> values) {
        machine.log(Host.LogLevel.INFO, line(values));
    }

    public static void warn(Machine machine, List<?> values) {
        machine.log(Host.LogLevel.WARN, line(values));
    }

    public static void error(Machine machine, List<?> values) {
        machine.log(Host.LogLevel.ERROR, line(values));
    }

    @SuppressWarnings("DoNotCallSuggester") // Failing is its job.
    public static void raiseError(Machine machine, @Nullable Object message) {
        throw new TenonException(Texts.of(message, machine.isCtl2()));
    }

    private static String line(List<?> values) {
        return values.stream().map(value -> Texts.of(value, false)).collect(Collectors.joining(" "));
    }
}
