package dev.tenon.language.tree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All the code of one program.
 *
 * @param entries what the engine calls, by name; each takes no parameters and gives a long
 * @param globals the number of positions that global variables take
 */
public record Unit(Map<String, Routine> entries, int globals) {
    /** The entry that gives the globals their first values and then calls {@code init} and {@code preExecute}. */
    public static final String START = "<start>";

    /** The entries and every routine that they can reach. */
    public List<Routine> routines() {
        List<Routine> found = new ArrayList<>(entries.values());
        Set<Routine> seen = new HashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            found.get(i).body().walk(node -> {
                if (node.operation() instanceof Operation.Run run && seen.add(run.routine())) {
                    found.add(run.routine());
                }
            });
        }
        return found;
    }
}
