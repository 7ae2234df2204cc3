package dev.tenon.component;

import java.util.List;
import java.util.Optional;

/**
 * An input or output of a component.
 *
 * @param required an input that must be connected; for outputs, a node must connect some output if one is required
 * @param repeats the last port of a side may stand for any number of ports; only the first of them is required
 */
public record Port(String label, boolean required, boolean repeats) {
    /** The most ports on one side of a node. */
    public static final int LIMIT = 1024;

    public static Port required(String label) {
        return new Port(label, true, false);
    }

    public static Port optional(String label) {
        return new Port(label, false, false);
    }

    public Port repeating() {
        return new Port(label, required, true);
    }

    static Optional<Port> at(List<Port> ports, int number) {
        if (number < 0 || number >= LIMIT || ports.isEmpty()) {
            return Optional.empty();
        }
        int last = ports.size() - 1;
        Port port = ports.get(Math.min(number, last));
        if (!port.repeats) {
            return number <= last ? Optional.of(port) : Optional.empty();
        }
        // A side's only port is numbered from 0, as code numbers it. A repeating port after others is numbered from 1,
        // as in "lookup 1".
        int shown = last == 0 ? number : number - last + 1;
        return Optional.of(new Port(port.label + " " + shown, port.required && number == last, true));
    }
}
