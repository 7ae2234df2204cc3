package dev.tenon.data.fuzzy;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * The best candidates for one master, before it is known how far to trust them.
 *
 * @param candidates best first, at most {@link #MOST_CANDIDATES}
 * @param clues what {@link Calibration} judges the best by; empty if it has the same words as the master, or there is none
 */
@SuppressWarnings("ArrayRecordComponent") // There is one for each master, and none is ever compared.
public record Guess(List<Candidate> candidates, float[] clues) {
    public static final int MOST_CANDIDATES = 3;
    public static final Guess NOTHING = new Guess(List.of(), new float[0]);

    /**
     * @param entry a key of the {@link FuzzyLookup}
     * @param share how likely it is this candidate, given how well the best one fits
     */
    public record Candidate(int entry, float share) {}

    public boolean isExact() {
        return !candidates.isEmpty() && clues.length == 0;
    }

    public byte[] toBytes() {
        byte[] bytes = new byte[1 + 8 * candidates.size() + 4 * clues.length];
        ByteBuffer out = ByteBuffer.wrap(bytes).put((byte) candidates.size());
        candidates.forEach(candidate -> out.putInt(candidate.entry).putFloat(candidate.share));
        out.asFloatBuffer().put(clues);
        return bytes;
    }

    public static Guess of(ByteBuffer in) {
        Candidate[] candidates = new Candidate[in.get()];
        for (int rank = 0; rank < candidates.length; rank++) {
            candidates[rank] = new Candidate(in.getInt(), in.getFloat());
        }
        float[] clues = new float[in.remaining() / 4];
        in.asFloatBuffer().get(clues);
        return new Guess(List.of(candidates), clues);
    }
}
