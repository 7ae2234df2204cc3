package dev.tenon.components.csv;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.components.files.BadRows;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.components.files.ReaderBinding;
import dev.tenon.data.Schema;
import dev.tenon.data.text.ValueParser;

/** Reads delimited text as people and spreadsheets save it. */
public final class CsvReader implements Component {
    static final Attribute DELIMITER = Attribute.of(
            "fieldDelimiter",
            "Separator",
            Attribute.Kind.ESCAPED_TEXT,
            "What stands between fields, such as ; or \\t. Without it, the one that the header shows.");

    private static final Declaration DECLARATION = Declaration.of(
                    "CSV_READER",
                    "CSV reader",
                    Declaration.Group.READ,
                    "Reads CSV files, also gzipped. With metadata, columns bind by header name; without it, types are inferred without loss.")
            .outputs(Port.required("rows"), Port.optional("bad rows"))
            .attributes(
                    FileAttributes.INPUT,
                    FileAttributes.HEADER,
                    DELIMITER,
                    FileAttributes.CHARSET,
                    BadRows.POLICY,
                    FileAttributes.SKIP_ROWS,
                    FileAttributes.DECIMAL_SEPARATOR,
                    FileAttributes.DATE_ORDER,
                    FileAttributes.FOLLOW)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        CsvDialect dialect = new CsvDialect(
                settings.charset(FileAttributes.CHARSET),
                CsvFormatter.delimiter(settings, DELIMITER),
                settings.flag(FileAttributes.HEADER),
                settings.number(FileAttributes.SKIP_ROWS, 0, -1),
                FileAttributes.notation(settings));
        Schema schema = ReaderBinding.schema(binder, (files, warning) -> CsvInference.infer(files, dialect, warning));
        ValueParser.checkFormats(schema);
        CsvReadOperator.Job job = new CsvReadOperator.Job(
                settings.path(FileAttributes.INPUT),
                dialect,
                schema,
                BadRows.policy(binder),
                ReaderBinding.follows(binder));
        return Binding.of(context -> new CsvReadOperator(job, context))
                .output(0, schema)
                .output(1, BadRows.SCHEMA)
                .endless(job.follow())
                .detecting(DELIMITER, () -> CsvInference.delimiter(job.files(), dialect, schema))
                .spreads(how -> how.reading(job.files()).inSplits(!job.follow()));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }
}
