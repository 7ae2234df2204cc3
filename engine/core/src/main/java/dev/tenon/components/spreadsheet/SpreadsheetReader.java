package dev.tenon.components.spreadsheet;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.components.files.BadRows;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.components.files.Headers;
import dev.tenon.components.files.ReaderBinding;
import dev.tenon.components.files.RowReadOperator;
import dev.tenon.components.files.RowSource;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.ValueGuess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of a workbook. */
public final class SpreadsheetReader implements Component {
    private static final Attribute SHEET = Attribute.of(
            "sheet",
            "Sheet",
            Attribute.Kind.TEXT,
            "A sheet's name, or its number from 0. Without it, the first visible sheet.");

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
                    FileAttributes.SKIP_ROWS,
                    FileAttributes.DECIMAL_SEPARATOR,
                    FileAttributes.DATE_ORDER)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        SheetTable.Choice choice = new SheetTable.Choice(
                settings.text(SHEET),
                settings.flag(FileAttributes.HEADER),
                settings.number(FileAttributes.SKIP_ROWS, 0, -1));
        Schema schema = ReaderBinding.schema(binder, (files, warning) -> infer(files, choice));
        return new RowReadOperator.Job(
                        settings.path(FileAttributes.INPUT),
                        schema,
                        FileAttributes.notation(settings),
                        BadRows.policy(binder),
                        false,
                        file -> SheetTable.open(file, choice, schema))
                .bind();
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT)
                + (settings.has(SHEET) ? " · " + settings.unexpanded(SHEET) : "");
    }

    private static Schema infer(List<Path> files, SheetTable.Choice choice) {
        Schema names = null;
        List<String> header = List.of();
        List<ValueGuess> guesses = new ArrayList<>();
        for (Path file : files) {
            try (SheetTable table = SheetTable.open(file, choice, names)) {
                if (names == null && !table.header().isEmpty()) {
                    header = table.header();
                    names = Schema.of(
                            ReaderBinding.recordName(file),
                            Headers.names(header).stream()
                                    .map(name -> Field.of(name, FieldType.STRING))
                                    .toList());
                    header.forEach(cell -> guesses.add(new ValueGuess(false)));
                }
                scan(table, guesses);
            } catch (IOException e) {
                throw Failures.reading(file, e);
            }
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; names != null && i < names.size(); i++) {
            if (!header.get(i).isEmpty() || !guesses.get(i).isEmpty() || !choice.header()) {
                fields.add(guesses.get(i).field(names.field(i).name()));
            }
        }
        if (names == null || fields.isEmpty()) {
            throw new TenonException(files.get(0) + ": the sheet is empty; choose another with sheet");
        }
        return Schema.of(names.name(), fields);
    }

    /** Bad rows are left for the run to report. */
    private static void scan(SheetTable table, List<ValueGuess> guesses) {
        while (true) {
            try {
                @Nullable Object[] values = table.next(true);
                if (values == null) {
                    return;
                }
                for (int i = 0; i < values.length; i++) {
                    guesses.get(i).add(values[i]);
                }
            } catch (RowSource.BadRecord bad) {
                // The next row may be sound.
            }
        }
    }
}
