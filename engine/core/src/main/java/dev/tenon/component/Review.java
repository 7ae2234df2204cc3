package dev.tenon.component;

import java.nio.file.Path;
import java.util.List;

/**
 * The pairs that a node is unsure of, with all that the designer needs to have them decided.
 *
 * @param histogram how many masters have a best candidate in each of some equal bands of confidence from 0 to 1
 * @param doubts the first of them, each key once
 * @param hasMore whether there may be further ones
 * @param decisions the setting that names the file of decisions
 */
public record Review(
        List<Long> histogram,
        Threshold reviewFrom,
        Threshold acceptFrom,
        List<Doubt> doubts,
        boolean hasMore,
        Attribute decisions,
        Recorder recorder) {
    public record Threshold(Attribute setting, double value) {}

    /**
     * @param key the texts of the master's key fields
     * @param candidates best first
     */
    public record Doubt(List<String> key, List<Candidate> candidates) {}

    /** @param rows how many rows of the lookup have this key */
    public record Candidate(List<String> key, double confidence, int rows) {}

    public enum Decision {
        ACCEPT,
        REJECT,
        /** Takes back an earlier one. */
        NONE
    }

    /** Keeps decisions for later runs. */
    public interface Recorder {
        /**
         * Writes to the file, so call it off the UI thread.
         *
         * @throws dev.tenon.data.TenonException if the file cannot be read or written
         */
        void record(Path file, List<String> master, List<String> lookup, Decision decision);
    }
}
