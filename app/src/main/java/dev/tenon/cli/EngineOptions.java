package dev.tenon.cli;

import dev.tenon.component.Level;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.runtime.RunOptions;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.Options;

/** The arguments that say what a run may use. */
final class EngineOptions {
    private static final int MAX_THREADS = 1024;
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9})\\s*([kmg]?)i?b?");
    private static final double LARGEST_HEAP_SHARE = 0.6;

    private EngineOptions() {}

    static void add(Options options) {
        options.addOption(Arguments.option("threads", "N", "The cores to use; by default all."));
        options.addOption(Arguments.option(
                "memory",
                "SIZE",
                "Rows spill to temporary files beyond this, such as 256m; by default 40% of the heap."));
        options.addOption(Arguments.option("allow-programs", "", "Lets PROCESS_MAP start its program."));
    }

    static RunOptions of(Arguments arguments, Console console) {
        RunOptions options = new RunOptions().log(console).allowsPrograms(arguments.has("allow-programs"));
        int threads = arguments.number("threads", 1, MAX_THREADS, options.threads());
        if (arguments.has("memory")) {
            long asked = bytes(arguments.text("memory", ""));
            long possible = (long) (Runtime.getRuntime().maxMemory() * LARGEST_HEAP_SHARE);
            if (asked > possible) {
                console.log(
                        Level.WARNING,
                        "",
                        "--memory is cut to " + (possible >> 20) + "m to fit the heap; raise that with JAVA_OPTS=-Xmx");
            }
            options.memory(Math.min(asked, possible));
        }
        return options.threads(threads);
    }

    private static long bytes(String size) {
        Matcher parts = SIZE.matcher(size);
        if (!parts.matches() || Long.parseLong(parts.group(1)) == 0) {
            throw new TenonException("--memory takes a size such as 256m or 2g, not " + Values.quoted(size));
        }
        String unit = parts.group(2).toLowerCase(Locale.ROOT);
        return Long.parseLong(parts.group(1)) << (unit.isEmpty() ? 0 : 10 * ("kmg".indexOf(unit) + 1));
    }
}
