package dev.tenon.builtin.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Growth;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.files.TableShape;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.NullValues;
import dev.tenon.flat.FlatLayout;
import dev.tenon.flat.FlatParser;
import dev.tenon.flat.FlatSplitter;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads delimited, fixed-width and mixed records. */
public final class FlatFileReader implements Component {
    private static final Attribute SKIP_FIRST = Attribute.flag(
                    "skipFirstLine", "Header row", false, "Whether each file starts with a row to pass over.")
            .decidesRows()
            .with(Attribute.Trait.METADATA_MAY_DECIDE);
    private static final Attribute SKIP_PER_FILE =
            FlatSettings.count("skipSourceRows", "Rows to skip per file", "Without it, the metadata decides.");
    private static final Attribute SKIP =
            FlatSettings.count("skipRows", "Rows to skip", "Passed over once, at the start of all the files.");
    private static final Attribute MOST =
            FlatSettings.count("numRecords", "Most rows", "Reading ends after this many rows.");
    private static final Attribute MOST_PER_FILE =
            FlatSettings.count("numSourceRecords", "Most rows per file", "The rest of each file is left out.");

    private static final Attribute TRIM = Attribute.of(
                    "trim",
                    "Trim",
                    Attribute.Kind.BOOLEAN,
                    "Drops the blanks around every value. Without it, only text keeps them.")
            .advanced();
    private static final Attribute LEADING = Attribute.of(
                    "skipLeadingBlanks", "Trim the start", Attribute.Kind.BOOLEAN, "Wins over trim.")
            .advanced();
    private static final Attribute TRAILING = Attribute.of(
                    "skipTrailingBlanks", "Trim the end", Attribute.Kind.BOOLEAN, "Wins over trim.")
            .advanced();
    private static final Attribute MERGE = Attribute.flag(
                    "treatMultipleDelimitersAsOne",
                    "Merge delimiters",
                    false,
                    "Whether a run of delimiters counts as one.")
            .advanced();
    private static final Attribute JOIN = Attribute.flag(
                    "joinLines",
                    "Join lines",
                    false,
                    "Whether a line break is part of an unquoted value if that completes the record.")
            .advanced();
    private static final Map<String, String> CLOVER_DEFAULTS =
            Map.of(FlatSettings.DATE_FORMAT.name(), FlatSettings.CLOVER_DATES, JOIN.name(), "true");
    private static final Declaration DECLARATION = Declaration.of(
                    "FLAT_FILE_READER",
                    "Flat file reader",
                    Declaration.Group.READ,
                    "Reads delimited or fixed-width records, strictly as the metadata on its edge describes them.")
            .alias("DATA_READER", CLOVER_DEFAULTS)
            .alias("DELIMITED_DATA_READER", CLOVER_DEFAULTS)
            .alias(
                    "FIXLEN_DATA_READER",
                    Map.of(FlatSettings.DATE_FORMAT.name(), FlatSettings.CLOVER_DATES, TRIM.name(), "true"))
            .outputs(Port.required("rows"), Port.optional("bad rows"))
            .attributes(
                    FileAttributes.INPUT,
                    FileAttributes.CHARSET,
                    BadRows.POLICY,
                    SKIP_FIRST,
                    GlobFields.UNION_BY_NAME,
                    GlobFields.SOURCE_FIELD,
                    InputFiles.STATE_FILE,
                    InputFiles.STATE_KEY,
                    InputFiles.ALLOW_NONE,
                    FlatSettings.QUOTED,
                    FlatSettings.QUOTE,
                    FlatSettings.DATE_FORMAT,
                    SKIP_PER_FILE,
                    SKIP,
                    MOST,
                    MOST_PER_FILE,
                    BadRows.MOST,
                    TRIM,
                    LEADING,
                    TRAILING,
                    MERGE,
                    JOIN,
                    TableShape.FOOTER_ROWS,
                    TableShape.COMMENT_PREFIX,
                    ValueSpelling.NULL_VALUES)
            .words("import", "load", "fixed width", "fixed length", "positional", "mainframe", "text")
            .reports(ReaderReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        GlobFields fields = GlobFields.of(
                binder,
                binder.declaredOutput(0)
                        .orElseThrow(() -> new TenonException(
                                "the edge from output 0 needs metadata, which says how the file is laid out")));
        Schema schema = fields.stored();
        FlatLayout layout = FlatSettings.layout(settings, schema, FlatLayout.storedFields(schema));
        AutoFilling.check(schema);
        InputFiles input = inputFiles(binder, layout);
        long perFile = settings.number(
                SKIP_PER_FILE, 0, settings.has(SKIP_FIRST) ? (settings.flag(SKIP_FIRST) ? 1 : 0) : layout.headerRows());
        boolean unionByName = settings.flag(GlobFields.UNION_BY_NAME);
        if (unionByName && (perFile == 0 || !layout.isPlainTable())) {
            throw new SettingException(
                    GlobFields.UNION_BY_NAME, "it needs files with a header row, and one delimiter between all fields");
        }
        Charset charset = settings.charset(FileAttributes.CHARSET);
        FlatReadOperator.Spec spec = new FlatReadOperator.Spec(
                input,
                fields,
                unionByName,
                charset,
                layout,
                new FlatParser(
                        layout,
                        charset,
                        new FlatParser.Trimming(trims(settings, LEADING), trims(settings, TRAILING)),
                        new NullValues(settings.text(ValueSpelling.NULL_VALUES))),
                new FlatSplitter.Options(
                        !charset.equals(UTF_8),
                        settings.flag(MERGE),
                        settings.flag(JOIN),
                        settings.text(TableShape.COMMENT_PREFIX)),
                BadRows.policy(binder),
                new FlatReadOperator.Counts(
                        settings.number(SKIP, 0, 0),
                        perFile,
                        limit(settings, MOST),
                        limit(settings, MOST_PER_FILE),
                        TableShape.footerRows(settings)));
        return Binding.of(context -> new FlatReadOperator(context, spec))
                .output(0, fields.output())
                .output(1, BadRows.SCHEMA);
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }

    private static InputFiles inputFiles(Binder binder, FlatLayout layout) {
        Settings settings = binder.settings();
        Growth growth = TableShape.footerRows(settings) > 0 ? Growth.NONE : growth(layout.recordEnds());
        InputFiles input = new InputFiles(
                binder,
                Arrays.stream(settings.text(FileAttributes.INPUT).split(";", -1))
                        .filter(url -> !url.isBlank())
                        .map(String::strip)
                        .toList(),
                settings.charset(FileAttributes.CHARSET),
                file -> growth);
        input.warnOfMissing(binder);
        for (Attribute cut : input.isIncremental() ? List.of(SKIP, MOST, MOST_PER_FILE) : List.<Attribute>of()) {
            if (settings.number(cut, -1, -1) > (cut.equals(SKIP) ? 0 : -1)) {
                throw new SettingException(
                        cut,
                        "with incrementalFile, the rows that it leaves out would count as read; remove one of the two");
            }
        }
        return input;
    }

    private static Growth growth(List<String> recordEnds) {
        if (recordEnds.isEmpty() || !recordEnds.stream().allMatch(end -> end.endsWith("\n") || end.endsWith("\r"))) {
            return Growth.RECORDS;
        }
        return recordEnds.stream().allMatch(end -> end.endsWith("\n")) ? Growth.LINES : Growth.ANY_LINES;
    }

    private static long limit(Settings settings, Attribute attribute) {
        long limit = settings.number(attribute, -1, -1);
        return limit < 0 ? Long.MAX_VALUE : limit;
    }

    private static Optional<Boolean> trims(Settings settings, Attribute side) {
        return Stream.of(side, TRIM)
                .filter(setting -> !settings.text(setting).isEmpty())
                .findFirst()
                .map(settings::flag);
    }
}
