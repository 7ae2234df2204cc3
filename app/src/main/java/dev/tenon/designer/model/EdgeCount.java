package dev.tenon.designer.model;

import dev.tenon.designer.ui.Figures;

/**
 * The figure on an edge, or beside an output that has none.
 *
 * @param rate rows per second while the rows are moving, else 0
 */
public record EdgeCount(long rows, double rate, Kind kind) {
    public enum Kind {
        LIVE("so far"),
        EXACT("in the last run"),
        PREVIEWED("exactly, by a preview that read all input"),
        SAMPLED("in a preview of a sample"),
        PARTIAL("before the run ended early"),
        STALE("before an edit upstream"),
        TRACED("with the traced value"),
        TRACED_IN_PART("with the traced value, among those that were kept");

        private final String meaning;

        Kind(String meaning) {
            this.meaning = meaning;
        }
    }

    public boolean isExact() {
        return kind == Kind.EXACT || kind == Kind.PREVIEWED;
    }

    public boolean isTraced() {
        return kind == Kind.TRACED || kind == Kind.TRACED_IN_PART;
    }

    public boolean isFlowing() {
        return rate >= 1;
    }

    public String text() {
        return Figures.count(rows) + (kind == Kind.SAMPLED || kind == Kind.TRACED_IN_PART ? "+" : "");
    }

    public String description() {
        return Figures.count(rows, "row") + " " + kind.meaning;
    }
}
