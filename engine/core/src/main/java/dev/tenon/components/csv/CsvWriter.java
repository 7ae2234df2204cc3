package dev.tenon.components.csv;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.components.files.FileOutput;
import dev.tenon.components.files.TextWriteOperator;

/** Writes CSV. */
public final class CsvWriter implements Component {
    private static final Attribute DELIMITER = Attribute.of(
                    "fieldDelimiter", "Separator", Attribute.Kind.ESCAPED_TEXT, "What stands between fields.")
            .byDefault(",");

    private static final Declaration DECLARATION = Declaration.of(
                    "CSV_WRITER",
                    "CSV writer",
                    Declaration.Group.WRITE,
                    "Writes a CSV file, gzipped if its name ends in .gz. Null is written as nothing, and quotes only where needed.")
            .inputs(Port.required("rows"))
            .attributes(
                    FileAttributes.OUTPUT,
                    FileAttributes.HEADER,
                    DELIMITER,
                    FileAttributes.CHARSET,
                    FileAttributes.APPEND)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        FileOutput.Target target = FileOutput.Target.of(binder);
        CsvFormatter formatter =
                new CsvFormatter(binder.input(0), CsvFormatter.delimiter(binder.settings(), DELIMITER));
        String header = binder.settings().flag(FileAttributes.HEADER) ? formatter.header() : "";
        return Binding.of(context ->
                        new TextWriteOperator(context, target, header, (batch, first) -> formatter.format(batch), ""))
                .writes(target.file())
                .spreads(how -> how.ignoringOrder(0, true));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }
}
