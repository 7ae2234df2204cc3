package dev.tenon.builtin.files;

import dev.tenon.component.ReportType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A reader's part of the run report.
 *
 * @param leftOutRows the comment lines and footer rows that the settings leave out
 * @param taken the format detected in each of the first {@link #MOST_FILES} files
 */
public record ReaderReport(long rows, long badRows, long blankRows, long leftOutRows, List<DetectedFormat> taken) {
    public static final int MOST_FILES = 100;
    public static final ReportType<ReaderReport> TYPE =
            ReportType.of(ReaderReport.class).mergedBy(ReaderReport::plus);

    /** Every member opens every file and reads a share of it, so each file is listed once, with what any member took from it. */
    private ReaderReport plus(ReaderReport other) {
        Map<List<String>, DetectedFormat> byFile = new LinkedHashMap<>();
        Stream.concat(taken.stream(), other.taken.stream())
                .forEach(one -> byFile.merge(List.of(one.file(), one.sheet()), one, DetectedFormat::plus));
        return new ReaderReport(
                rows + other.rows,
                badRows + other.badRows,
                blankRows + other.blankRows,
                leftOutRows + other.leftOutRows,
                byFile.values().stream().limit(MOST_FILES).toList());
    }
}
