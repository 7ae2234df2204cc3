package dev.tenon.components.spreadsheet;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.data.Batch;
import dev.tenon.data.Dates;
import dev.tenon.data.Failures;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a workbook of one sheet. */
public final class SpreadsheetWriter implements Component {
    private static final Attribute SHEET = Attribute.of("sheet", "Sheet", Attribute.Kind.TEXT, "The sheet's name.")
            .byDefault("Sheet1");
    private static final int MOST_CHARACTERS = 32_767;
    /** A spreadsheet's numbers are binary, and keep no more digits than these. */
    private static final int MOST_DIGITS = 15;

    private static final LocalDateTime FIRST_DAY = LocalDateTime.of(1900, 3, 1, 0, 0);
    private static final int LAST_YEAR = 9999;
    private static final int COLUMN_WIDTH = 14;

    private static final Declaration DECLARATION = Declaration.of(
                    "SPREADSHEET_WRITER",
                    "Spreadsheet writer",
                    Declaration.Group.WRITE,
                    "Streams rows into an .xlsx workbook. Text stays text, also if it starts with =. So does a number or date that a cell cannot hold exactly.")
            .inputs(Port.required("rows"))
            .attributes(FileAttributes.OUTPUT, SHEET, FileAttributes.HEADER)
            .build();

    private record Job(Path file, String sheet, boolean header, Schema schema) {}

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Job job = new Job(
                settings.path(FileAttributes.OUTPUT),
                settings.text(SHEET),
                settings.flag(FileAttributes.HEADER),
                binder.input(0));
        if (!job.sheet.matches("[^\\[\\]:*?/\\\\]{1,31}")) {
            throw new SettingException(SHEET, "a name has at most 31 characters, and none of [ ] : * ? / \\");
        }
        if (job.schema.size() > Worksheet.MAX_COLS) {
            throw new TenonException("a sheet holds at most " + Worksheet.MAX_COLS + " columns");
        }
        return Binding.of(context -> new Writing(job, context))
                .writes(job.file)
                .spreads(how -> how.ignoringOrder(0, true))
                .collects(0);
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }

    private static final class Writing extends BatchOperator {
        private final Job job;
        private final OutputStream out;
        private final Workbook workbook;
        private final Worksheet sheet;
        private int row;

        Writing(Job job, OperatorContext context) {
            super(context);
            this.job = job;
            try {
                this.out = new BufferedOutputStream(Files.newOutputStream(context.stage(job.file)));
            } catch (IOException e) {
                throw Failures.writing(job.file, e);
            }
            this.workbook = new Workbook(out, "Tenon", "1.0");
            this.sheet = workbook.newWorksheet(job.sheet);
            for (int column = 0; column < job.schema.size(); column++) {
                sheet.width(
                        column,
                        Math.min(
                                4 * COLUMN_WIDTH,
                                Math.max(
                                        job.schema.field(column).type() == FieldType.DATE ? 19 : COLUMN_WIDTH,
                                        job.schema.field(column).name().length() + 2)));
                if (job.header) {
                    text(column, job.schema.field(column).name());
                    sheet.style(0, column).bold().set();
                }
            }
            row = job.header ? 1 : 0;
        }

        @Override
        protected void accept(Batch batch) {
            if ((long) row + batch.size() > Worksheet.MAX_ROWS) {
                throw new TenonException("cannot write " + job.file + ": a sheet holds at most " + Worksheet.MAX_ROWS
                        + " rows; write CSV instead");
            }
            for (int i = 0; i < batch.size(); i++, row++) {
                for (int column = 0; column < batch.width(); column++) {
                    cell(column, Values.get(job.schema.field(column), batch.column(column), i));
                }
            }
            try {
                sheet.flush();
            } catch (IOException e) {
                throw Failures.writing(job.file, e);
            }
        }

        private void cell(int column, @Nullable Object value) {
            if (value instanceof Boolean truth) {
                sheet.value(row, column, truth);
            } else if (value instanceof Double binary && Double.isFinite(binary)) {
                sheet.value(row, column, binary);
            } else if (value instanceof Number number
                    && !(value instanceof Double)
                    && new BigDecimal(number.toString()).precision() <= MOST_DIGITS) {
                sheet.value(row, column, number);
                if (number instanceof BigDecimal decimal && decimal.scale() > 0 && decimal.scale() <= MOST_DIGITS) {
                    sheet.style(row, column)
                            .format("0." + "0".repeat(decimal.scale()))
                            .set();
                }
            } else if (value instanceof LocalDateTime date
                    && !date.isBefore(FIRST_DAY)
                    && date.getYear() <= LAST_YEAR
                    && isInMillis(date.toLocalTime())) {
                sheet.value(row, column, date);
                sheet.style(row, column)
                        .format(date.toLocalTime().equals(LocalTime.MIDNIGHT) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss")
                        .set();
            } else if (value instanceof LocalTime time && isInMillis(time)) {
                sheet.value(row, column, time.toNanoOfDay() / (Dates.MICROS_PER_DAY * 1000.0));
                sheet.style(row, column).format("hh:mm:ss").set();
            } else if (value != null) {
                text(column, Values.text(value));
            }
        }

        private static boolean isInMillis(LocalTime time) {
            return time.toNanoOfDay() % 1_000_000 == 0;
        }

        private void text(int column, String text) {
            if (text.length() > MOST_CHARACTERS) {
                throw new TenonException("cannot write " + job.file + ", row " + (row + 1) + ", field "
                        + Values.quoted(job.schema.field(column).name()) + ": a cell holds at most " + MOST_CHARACTERS
                        + " characters");
            }
            sheet.inlineString(row, column, CellValues.escaped(text));
        }

        @Override
        protected Step finish() {
            try {
                workbook.finish();
                out.flush();
            } catch (IOException e) {
                throw Failures.writing(job.file, e);
            }
            return Step.DONE;
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
