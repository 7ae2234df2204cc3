package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.EarlierText;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FileOutput;
import dev.tenon.builtin.files.TextWriteOperator;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Schema;
import java.util.List;
import java.util.stream.IntStream;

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
            .everyday()
            .words("export", "save", "output", "tsv", "text", "delimited", "comma", "tab")
            .endings("csv", "tsv")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        FileOutput.Target target = FileOutput.Target.of(binder);
        Schema schema = binder.input(0);
        String delimiter = CsvFormatter.delimiter(binder.settings(), DELIMITER);
        boolean header = binder.settings().flag(FileAttributes.HEADER);
        return Binding.of(context -> {
                    EarlierText earlier = EarlierText.of(target);
                    int[] order = EarlierColumns.order(earlier, schema.names(), delimiter, header);
                    CsvFormatter formatter = new CsvFormatter(
                            Schema.of(
                                    schema.name(),
                                    IntStream.of(order).mapToObj(schema::field).toList()),
                            delimiter);
                    String opening = earlier.missingEnd(List.of("\n"))
                            + (header && earlier.isBlank() && schema.size() > 0 ? formatter.header() : "");
                    return new TextWriteOperator(
                            context,
                            FileOutput.after(earlier, target, context),
                            opening,
                            (batch, first) -> formatter.format(batch.project(order)),
                            "");
                })
                .writes(new WrittenFile(target.file(), target.append(), ""))
                .spreads(how -> how.ignoringOrder(0, true));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }
}
