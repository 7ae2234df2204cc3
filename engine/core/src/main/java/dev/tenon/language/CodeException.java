package dev.tenon.language;

import dev.tenon.data.TenonException;

/** A fault in running code. The message has the line, the record number and the input values. */
public final class CodeException extends TenonException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final String place;
    private final int index;
    private final String inputValues;

    /**
     * @param place such as {@code line 4}; empty if no line is at fault
     * @param index the combination within its batch, or -1 outside any record
     */
    public CodeException(String reason, String place, long firstRecord, int index, String inputValues) {
        super(describe(reason, place, index < 0 ? -1 : firstRecord + index, inputValues));
        this.reason = reason;
        this.place = place;
        this.index = index;
        this.inputValues = inputValues;
    }

    /** The combination within its batch, or -1 if the fault came outside any record. */
    public int index() {
        return index;
    }

    /** The same fault, in a batch whose first combination has this record number. */
    public CodeException rebased(long firstRecord) {
        return new CodeException(reason, place, firstRecord, index, inputValues);
    }

    private static String describe(String reason, String place, long record, String inputValues) {
        String where = record < 0 ? place : (place.isEmpty() ? "" : place + ", ") + "record " + record;
        return (where.isEmpty() ? "" : where + ": ") + reason + (inputValues.isEmpty() ? "" : " (" + inputValues + ")");
    }
}
