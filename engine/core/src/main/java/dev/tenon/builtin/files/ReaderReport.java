package dev.tenon.builtin.files;

import java.util.List;

/**
 * A reader's part of the run report.
 *
 * @param leftOutRows the comment lines and footer rows that the settings leave out
 * @param taken the format detected in each of the first {@link #MOST_FILES} files
 */
public record ReaderReport(long rows, long badRows, long blankRows, long leftOutRows, List<DetectedFormat> taken) {
    public static final int MOST_FILES = 100;
}
