package dev.tenon.language;

import dev.tenon.data.Batch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Follows one program until it makes a certain record, and keeps what it read and computed for that one. The program
 * must run on one thread, so that its records are counted in order.
 */
public final class CodeWatch {
    /**
     * The value that a statement gave.
     *
     * @param line counted from 1
     * @param name what was assigned, or a word such as {@code if}
     * @param times how often the statement ran; the value is that of the last time
     */
    public record LineValue(int line, String name, String value, int times) {}

    /**
     * @param inputs for each input, a batch of the one row that the code was reading; empty if it had none
     * @param lines in the order of the code
     */
    public record Seen(List<Optional<Batch>> inputs, List<LineValue> lines) {}

    private final Program program;
    private final int output;
    private final CompletableFuture<Seen> seen = new CompletableFuture<>();
    private long toPass;

    /**
     * @param output as the code numbers it. A condition gives a row to 0 if it is true, and to 1 if not
     * @param record counted from 0
     */
    public CodeWatch(Program program, int output, long record) {
        this.program = program;
        this.output = output;
        this.toPass = record;
    }

    public boolean follows(Program other) {
        return program.equals(other);
    }

    public int output() {
        return output;
    }

    /** The records that are still to come before the wanted one; negative once that was made. */
    public long toPass() {
        return toPass;
    }

    public void pass(int records) {
        toPass -= records;
    }

    public CompletableFuture<Seen> seen() {
        return seen;
    }
}
