package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Growth;
import dev.tenon.builtin.files.HeaderSearch;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Inspection;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Schema;
import dev.tenon.data.text.DeclaredColumns;
import dev.tenon.data.text.ValueParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads delimited text as people and spreadsheets save it. */
public final class CsvReader implements Component {
    static final Attribute DELIMITER = Attribute.of(
            "fieldDelimiter",
            "Separator",
            Attribute.Kind.ESCAPED_TEXT,
            "What stands between fields, such as ; or \\t, or none for one column. Without it, the one that the file shows.");
    static final Attribute QUOTE = Attribute.of(
                    "quoteChar",
                    "Quote",
                    Attribute.Kind.TEXT,
                    "The character around values that hold the separator, or none if quotes are data. Without it, \".")
            .advanced();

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
                    QUOTE,
                    ValueSpelling.NULL_VALUES,
                    ValueSpelling.DECIMAL_SEPARATOR,
                    ValueSpelling.DATE_ORDER,
                    ValueSpelling.INFER,
                    FileAttributes.FOLLOW)
            .everyday()
            .words("import", "load", "open", "tsv", "text", "delimited", "comma", "tab")
            .endings("csv", "tsv", "txt")
            .reports(ReaderReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        CsvDialect dialect = dialect(settings);
        // A footer moves when rows are added, so such a file has no new end.
        Growth growth = dialect.shape().footerRows() > 0 ? Growth.NONE : Growth.ANY_LINES;
        InputFiles input = InputFiles.ofText(binder, file -> growth);
        boolean follow = ReaderBinding.follows(binder);
        GlobFields fields = GlobFields.of(
                binder, ReaderBinding.schema(binder, input, (files, warning) -> CsvInference.infer(files, dialect)));
        Schema schema = fields.output();
        ValueParser.checkFormats(schema);
        CsvReadOperator.Job job = new CsvReadOperator.Job(input, dialect, fields, BadRows.policy(binder), follow);
        return Binding.of(context -> new CsvReadOperator(job, context))
                .output(0, schema)
                .output(1, BadRows.SCHEMA)
                .endless(job.follow())
                .inspecting(ReaderBinding.inspection(binder, schema, file -> inspect(file, dialect, fields)))
                .spreads(how -> how.reading(input.named())
                        .inSplits(
                                !follow && input.canBeShared() && !job.policy().hasLimit()));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }

    private static CsvDialect dialect(Settings settings) {
        String delimiter = CsvFormatter.delimiter(settings, DELIMITER);
        String quote = settings.text(QUOTE);
        if (!quote.matches("(?i)|none|\\p{Punct}")
                || (!quote.isEmpty() && delimiter.contains(quote) && quote.length() == 1)) {
            throw new SettingException(QUOTE, "it must be none, or one mark such as ' that is not in the separator");
        }
        return new CsvDialect(
                settings.charset(FileAttributes.CHARSET),
                delimiter.equalsIgnoreCase(HeaderSearch.NO_SEPARATOR) ? CsvLayout.ONE_COLUMN : delimiter,
                quote.toLowerCase(Locale.ROOT),
                TableShape.of(settings),
                ValueSpelling.of(settings));
    }

    private static Inspection inspect(Path path, CsvDialect dialect, GlobFields fields) throws IOException {
        try (CsvFile file = new CsvFile(FilePart.whole(path), dialect)) {
            Schema schema =
                    file.readFields(fields, true).map(GlobFields.OfFile::schema).orElse(null);
            if (schema == null) {
                return Inspection.NOTHING;
            }
            try (DeclaredColumns declared = file.declaredColumns(schema, true)) {
                return new Inspection(file.taken(declared.taken()).inWords(), List.of());
            }
        }
    }
}
