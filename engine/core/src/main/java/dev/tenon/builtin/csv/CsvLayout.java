package dev.tenon.builtin.csv;

import java.util.List;

/**
 * The shape of one file, as {@link LayoutSearch} found it. Lines count from 1.
 *
 * @param delimiter {@link #ONE_COLUMN} if the file has none
 * @param header the header's cells; empty texts if the file has no header
 * @param bodyOffset the bytes before the first record
 * @param sample the first records
 */
record CsvLayout(
        String delimiter,
        List<String> header,
        long headerLine,
        int bodyOffset,
        long bodyLine,
        List<List<String>> sample) {
    /** Stands for the delimiter of a file with one column. No text has it. */
    static final String ONE_COLUMN = "\0";

    /** The delimiter as users know it; empty for a file of one column. */
    String separator() {
        return delimiter.equals(ONE_COLUMN) ? "" : delimiter;
    }
}
