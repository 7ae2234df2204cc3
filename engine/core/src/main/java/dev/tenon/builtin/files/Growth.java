package dev.tenon.builtin.files;

/** How a file can gain records, which decides where a later run goes on in it. */
public enum Growth {
    /** It cannot, as a workbook. If it has changed, it is read again whole. */
    NONE,
    /** By lines. A last line without its line end may be only half written. */
    LINES,
    /** By lines with values that show their own end, as in a JSON document. A half-written one fails the run. */
    VALUES,
    /** By records that are not lines. */
    RECORDS
}
