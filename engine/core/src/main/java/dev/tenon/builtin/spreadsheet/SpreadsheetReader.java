package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.files.RowReadOperator;
import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;

/** Reads one sheet of a workbook. */
public final class SpreadsheetReader implements Component {
    static final Attribute SHEET = Attribute.of(
            "sheet",
            "Sheet",
            Attribute.Kind.TEXT,
            "A sheet's name, or its number from 0. Without it, the first visible sheet.");

    private static final Attribute FILL_MERGED = Attribute.flag(
                    "fillMerged",
                    "Fill merged cells",
                    false,
                    "Whether every cell of a merged range has its value, and not only the first.")
            .advanced();
    private static final Declaration DECLARATION = Declaration.of(
                    "SPREADSHEET_READER",
                    "Spreadsheet reader",
                    Declaration.Group.READ,
                    "Reads one sheet of an .xlsx or .xls workbook. Dates and numbers keep their types, and a formula gives its saved value.")
            .outputs(Port.required("rows"), Port.optional("bad rows"))
            .attributes(
                    FileAttributes.INPUT,
                    SHEET,
                    FileAttributes.HEADER,
                    BadRows.POLICY,
                    BadRows.MOST,
                    GlobFields.UNION_BY_NAME,
                    GlobFields.SOURCE_FIELD,
                    InputFiles.STATE_FILE,
                    InputFiles.STATE_KEY,
                    InputFiles.ALLOW_NONE,
                    FileAttributes.SKIP_ROWS,
                    TableShape.HEADER_ROWS,
                    TableShape.FOOTER_ROWS,
                    TableShape.COMMENT_PREFIX,
                    FILL_MERGED,
                    ValueSpelling.NULL_VALUES,
                    ValueSpelling.DECIMAL_SEPARATOR,
                    ValueSpelling.DATE_ORDER,
                    ValueSpelling.INFER)
            .everyday()
            .words("excel", "xlsx", "xls", "workbook", "sheet", "import", "load", "open")
            .endings("xlsx", "xlsm", "xls")
            .reports(ReaderReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        SheetTable.Choice choice =
                new SheetTable.Choice(settings.text(SHEET), settings.flag(FILL_MERGED), TableShape.of(settings));
        ValueSpelling spelling = ValueSpelling.of(settings);
        InputFiles input = InputFiles.ofBytes(binder);
        GlobFields fields = GlobFields.of(
                binder,
                ReaderBinding.schema(
                        binder,
                        input,
                        (files, warning) -> SheetInference.infer(FilePart.paths(files), choice, spelling)));
        return new RowReadOperator.Job(
                        input,
                        fields,
                        spelling,
                        BadRows.policy(binder),
                        false,
                        file -> SheetTable.open(file.path(), choice, fields.stored()))
                .bind(binder);
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT)
                + (settings.has(SHEET) ? " · " + settings.unexpanded(SHEET) : "");
    }
}
