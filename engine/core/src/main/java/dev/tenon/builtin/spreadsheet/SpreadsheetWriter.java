package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.files.FileAttributes;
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
import dev.tenon.component.Transfer;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.nio.file.Path;

/** Writes one sheet of a workbook. */
public final class SpreadsheetWriter implements Component {
    private static final Attribute SHEET = Attribute.of(
                    "sheet",
                    "Sheet",
                    Attribute.Kind.TEXT,
                    "The sheet's name. Writers that name one file and different sheets fill it together.")
            .byDefault("Sheet1")
            .with(Attribute.Trait.NAMES_PART);
    private static final Declaration DECLARATION = Declaration.of(
                    "SPREADSHEET_WRITER",
                    "Spreadsheet writer",
                    Declaration.Group.WRITE,
                    "Streams rows into an .xlsx workbook. Text stays text, also if it starts with =. So does a number or date that a cell cannot hold exactly.")
            .inputs(Port.required("rows"))
            .attributes(FileAttributes.OUTPUT, SHEET, FileAttributes.HEADER)
            .everyday()
            .words("excel", "xlsx", "workbook", "sheet", "export", "save", "output")
            .endings("xlsx")
            .build();

    /** @param place where the node stands in the graph, which orders the sheets of a phase */
    private record Job(Path file, String sheet, boolean header, Schema schema, int phase, int place) {}

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Job job = new Job(
                FileAttributes.output(settings),
                settings.text(SHEET),
                settings.flag(FileAttributes.HEADER),
                binder.input(0),
                binder.node().phase(),
                binder.graph().nodes().indexOf(binder.node()));
        if (!job.sheet.matches("[^\\[\\]:*?/\\\\]{1,31}")) {
            throw new SettingException(SHEET, "a name has at most 31 characters, and none of [ ] : * ? / \\");
        }
        if (job.schema.size() > CellNames.COLUMNS) {
            throw new TenonException("a sheet holds at most " + CellNames.COLUMNS + " columns");
        }
        return Binding.of(context -> new Writing(job, context))
                .writes(new WrittenFile(job.file, false, job.sheet))
                .spreads(how -> how.ignoringOrder(0, true))
                .collects(0);
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }

    private static final class Writing extends BatchOperator {
        private final Job job;
        private final SheetXml xml;
        private final SharedWorkbook workbook;
        private final SpooledSheet sheet;
        private int rows;

        Writing(Job job, OperatorContext context) {
            super(context);
            this.job = job;
            this.xml = new SheetXml(job.file, job.schema);
            this.workbook = SharedWorkbook.of(job.file, context);
            this.sheet = workbook.begin(job.sheet, job.phase, job.place, context);
            if (job.header) {
                rows = 1;
                context.fork(xml::header, sheet::add);
            }
        }

        @Override
        protected void accept(Batch batch) {
            if ((long) rows + batch.size() > SheetXml.MOST_ROWS) {
                throw new TenonException("cannot write " + job.file + ": a sheet holds at most " + SheetXml.MOST_ROWS
                        + " rows; write CSV instead");
            }
            int before = rows;
            rows += batch.size();
            context.fork(() -> xml.rows(batch, before), sheet::add);
        }

        @Override
        protected Step finish() {
            if (context.hasForks()) {
                return Step.AFTER_FORKS;
            }
            sheet.finish(xml.opening(rows), SheetXml.CLOSING);
            workbook.sheetFinished(context);
            context.transferred(Transfer.written(job.file, job.header ? rows - 1 : rows));
            return Step.DONE;
        }
    }
}
