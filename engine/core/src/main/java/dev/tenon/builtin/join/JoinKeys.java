package dev.tenon.builtin.join;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads every spelling of {@code joinKey}. Faults are {@code TenonException}s. */
public final class JoinKeys {
    /** The fields of the master and of one lookup that must be equal, pair by pair. */
    public record Pairing(List<KeyPart> master, List<KeyPart> lookup) {}

    private JoinKeys() {}

    /** A group per lookup, whose items are {@code master=lookup} or one shared name. */
    public static List<Pairing> perLookup(String text, List<Schema> inputs) {
        return perLookup(groups(text), inputs, false);
    }

    /** A key per input, master first: a group for each, or else pairs per lookup with the same master fields. */
    public static List<List<KeyPart>> perInput(String text, List<Schema> inputs, boolean descending) {
        List<List<KeyText.Item>> groups = groups(text);
        if (groups.stream().flatMap(List::stream).anyMatch(item -> item.right() != null)) {
            List<Pairing> pairings = perLookup(groups, inputs, descending);
            if (pairings.stream().anyMatch(pairing -> !pairing.master.equals(pairings.get(0).master))) {
                throw new TenonException(
                        "a merge join has one master key, so every group must name the same master fields");
            }
            return Stream.concat(
                            Stream.of(pairings.get(0).master), pairings.stream().map(Pairing::lookup))
                    .toList();
        }
        List<List<KeyText.Item>> byPort = byPort(groups, inputs, 0);
        List<List<KeyPart>> keys = new ArrayList<>();
        for (int port = 0; port < inputs.size(); port++) {
            List<KeyText.Item> group = byPort.get(port).isEmpty() ? byPort.get(0) : byPort.get(port);
            if (group.size() != byPort.get(0).size()) {
                throw new TenonException("input 0 has " + byPort.get(0).size() + " key fields, but input " + port
                        + " has " + group.size());
            }
            List<KeyPart> key = new ArrayList<>();
            for (KeyText.Item item : group) {
                key.add(
                        port == 0
                                ? masterPart(item.left(), item.left(), inputs, descending)
                                : lookupPart(
                                        item.left(),
                                        keys.get(0).get(key.size()),
                                        byPort.get(port).isEmpty(),
                                        inputs,
                                        port));
            }
            keys.add(key);
        }
        return keys;
    }

    private static List<List<KeyText.Item>> groups(String text) {
        List<List<KeyText.Item>> groups = KeyText.parse(text);
        if (groups.isEmpty() || groups.get(0).isEmpty()) {
            throw new TenonException("it must start with a field");
        }
        return groups;
    }

    private static List<Pairing> perLookup(List<List<KeyText.Item>> groups, List<Schema> inputs, boolean descending) {
        List<KeyText.Item> first = groups.get(0);
        List<List<KeyText.Item>> byPort = byPort(groups, inputs, 1);
        List<Pairing> pairings = new ArrayList<>();
        for (int port = 1; port < inputs.size(); port++) {
            boolean missing = byPort.get(port).isEmpty() && port > groups.size();
            Pairing pairing = new Pairing(new ArrayList<>(), new ArrayList<>());
            for (KeyText.Item item : byPort.get(port).isEmpty() ? first : byPort.get(port)) {
                int place = pairing.master.size();
                KeyText.Name left = item.left().name().isEmpty() && place < first.size()
                        ? first.get(place).left()
                        : item.left();
                KeyText.Name right = requireNonNullElse(item.right(), left);
                boolean shared = missing || item.right() == null || right.name().isEmpty();
                pairing.master.add(masterPart(left, right, inputs, descending));
                pairing.lookup.add(lookupPart(right, pairing.master.get(place), shared, inputs, port));
            }
            pairings.add(pairing);
        }
        return pairings;
    }

    private static KeyPart masterPart(
            KeyText.Name name, KeyText.Name partner, List<Schema> inputs, boolean descending) {
        return new KeyPart(
                KeySettings.field(inputs.get(0), name.name(), 0),
                requireNonNullElse(name.descending(), requireNonNullElse(partner.descending(), descending)));
    }

    private static KeyPart lookupPart(
            KeyText.Name name, KeyPart master, boolean shared, List<Schema> inputs, int port) {
        if (!shared && name.descending() != null && name.descending() != master.descending()) {
            throw new TenonException(Values.quoted(name.name()) + " on input " + port
                    + " has the opposite direction of its master field");
        }
        return new KeyPart(
                KeySettings.field(
                        inputs.get(port),
                        shared ? inputs.get(0).field(master.field()).name() : name.name(),
                        port),
                master.descending());
    }

    /** The group of each port, empty where there is none. A qualifier such as {@code 2.id} chooses the port. */
    private static List<List<KeyText.Item>> byPort(
            List<List<KeyText.Item>> groups, List<Schema> inputs, int firstPort) {
        if (firstPort + groups.size() > inputs.size()) {
            throw new TenonException("it has " + groups.size() + " groups for " + (inputs.size() - firstPort)
                    + (firstPort == 0 ? " input" : " lookup") + (inputs.size() - firstPort == 1 ? "" : "s")
                    + (firstPort == 0 ? "" : "; to pair different names, write master=lookup"));
        }
        List<List<KeyText.Item>> byPort = new ArrayList<>(Collections.nCopies(inputs.size(), List.of()));
        for (int index = 0; index < groups.size(); index++) {
            List<KeyText.Item> group = groups.get(index);
            if (!group.isEmpty()) {
                int port = portOf(
                        requireNonNullElse(group.get(0).right(), group.get(0).left())
                                .name(),
                        inputs,
                        firstPort,
                        firstPort + index);
                if (!byPort.set(port, group).isEmpty()) {
                    throw new TenonException("two groups are for input " + port);
                }
            }
        }
        return byPort;
    }

    private static int portOf(String name, List<Schema> inputs, int firstPort, int byPosition) {
        IntPredicate named = port ->
                name.startsWith(port + ".") || name.startsWith(inputs.get(port).name() + ".");
        return inputs.get(byPosition).indexOf(name) >= 0 || named.test(byPosition)
                ? byPosition
                : IntStream.range(firstPort, inputs.size())
                        .filter(named)
                        .findFirst()
                        .orElse(byPosition);
    }
}
