package dev.tenon.builtin.files;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a last row that holds the totals of the others, and would double every sum if read as data. It must be given
 * one file's rows in order.
 */
public final class TotalRow {
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)(?<!\\p{L})(?:(?:sub|grand)?total(?:s|e|t)?|totaal|sum(?:me|ma)?|suma|somme|gesamt\\p{L}*|итого)(?!\\p{L})|合計|合计");

    /** With fewer rows above it, an unlabelled row is their sum too often by chance. */
    private static final int LEAST_ROWS_UNLABELLED = 3;

    /** A total that is labelled as one may have been rounded. */
    private static final double ROUNDING = 1e-3;

    private static final double EXACT = 1e-10;

    /**
     * The sums of some neighbouring rows, made on any thread.
     *
     * @param sums by field; NaN for one that holds no numbers
     * @param last the last row's numbers; NaN for a null
     * @param lastTexts the last row as it was written
     */
    public record Part(int rows, double[] sums, double[] last, List<String> lastTexts) {
        public static Part of(Schema schema, Batch batch, List<String> lastTexts) {
            double[] sums = new double[schema.size()];
            double[] last = new double[schema.size()];
            for (int i = 0; i < sums.length; i++) {
                Field field = schema.field(i);
                boolean counts = batch.size() > 0 && field.type().isNumeric();
                sums[i] = counts ? sum(field, batch.column(i)) : Double.NaN;
                last[i] = counts && Values.get(field, batch.column(i), batch.size() - 1) instanceof Number number
                        ? number.doubleValue()
                        : Double.NaN;
            }
            return new Part(batch.size(), sums, last, lastTexts);
        }

        private static double sum(Field field, Column column) {
            if (column instanceof LongColumn longs && field.type() != FieldType.NUMBER) {
                long[] values = longs.values();
                long sum = 0;
                for (int row = 0; row < column.size(); row++) {
                    sum += values[row];
                }
                return sum / Math.pow(10, field.scale());
            }
            double sum = 0;
            for (int row = 0; row < column.size(); row++) {
                sum += Values.get(field, column, row) instanceof Number number ? number.doubleValue() : 0;
            }
            return sum;
        }
    }

    private final double[] sums;
    private @Nullable Part latest;
    private long rows;

    public TotalRow(Schema schema) {
        sums = new double[schema.size()];
    }

    /** Whether the text has a word such as Total. */
    static boolean isLabelled(String row) {
        return LABEL.matcher(row).find();
    }

    public void add(Part part) {
        if (part.rows > 0) {
            Arrays.setAll(sums, i -> sums[i] + part.sums[i]);
            rows += part.rows;
            latest = part;
        }
    }

    /**
     * @param sawAllRows false if other cluster members read some of the rows; the sums are then unknown, and only a
     *     label such as Total counts
     */
    public Optional<String> warning(Path file, boolean sawAllRows) {
        Part part = latest;
        if (part == null
                || !(sawAllRows
                        ? addsUp(part)
                        : part.lastTexts.stream()
                                .anyMatch(text -> LABEL.matcher(text.strip()).matches()))) {
            return Optional.empty();
        }
        return Optional.of(file + ": the last row, " + Values.quoted(String.join(", ", part.lastTexts))
                + ", seems to be the total of the others, and is read as data; set skipFooterRows to leave it out");
    }

    private boolean addsUp(Part part) {
        boolean labelled = isLabelled(String.join(" ", part.lastTexts));
        IntPredicate totals =
                i -> Math.abs(sums[i] - 2 * part.last[i]) <= (labelled ? ROUNDING : EXACT) * Math.abs(part.last[i]);
        int first = IntStream.range(0, sums.length)
                .filter(i -> part.last[i] != 0 && totals.test(i))
                .findFirst()
                .orElse(-1);
        if (first < 0 || rows < 3) {
            return false;
        }
        boolean allTotal = IntStream.range(0, sums.length).allMatch(i -> Double.isNaN(part.last[i]) || totals.test(i));
        return labelled || part.lastTexts.get(0).isBlank() || (allTotal && first > 0 && rows > LEAST_ROWS_UNLABELLED);
    }
}
