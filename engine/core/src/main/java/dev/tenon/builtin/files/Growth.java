package dev.tenon.builtin.files;

/** How a file can gain records, which decides where a later run goes on in it. */
public enum Growth {
    /** It cannot, as a workbook. If it has changed, it is read again whole. */
    NONE,
    /** By lines that end in a line feed. A last line without one may be only half written. */
    LINES,
    /** As {@link #LINES}, but a carriage return alone ends a line too. */
    ANY_LINES,
    /** By lines with values that show their own end, as in a JSON document. A half-written one fails the run. */
    VALUES,
    /** By records that are not lines. */
    RECORDS;

    boolean isByLines() {
        return this == LINES || this == ANY_LINES;
    }

    boolean endsLine(byte value) {
        return value == '\n' || (value == '\r' && this == ANY_LINES);
    }
}
