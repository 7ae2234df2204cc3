package dev.tenon.builtin.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FileOutput;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.WrittenFile;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyPart;
import dev.tenon.flat.FlatFormatter;
import dev.tenon.flat.FlatLayout;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes delimited, fixed-width and mixed records. */
public final class FlatFileWriter implements Component {
    private static final Attribute NAMES = Attribute.flag(
                    "outputFieldNames", "Header row", false, "Whether a first row names the fields.")
            .decidesRows();
    private static final Attribute EXCLUDED = Attribute.of(
                    "excludeFields", "Fields to leave out", Attribute.Kind.FIELDS, "They are not written.")
            .advanced();
    private static final Attribute SKIP =
            FlatSettings.count("recordSkip", "Rows to skip", "The first rows are not written.");
    private static final Attribute MOST = FlatSettings.count("recordCount", "Most rows", "Later rows are not written.");
    private static final Attribute PER_FILE = FlatSettings.count(
            "recordsPerFile",
            "Rows per file",
            "Starts a new file after this many rows. The $ signs in the file's name become its number.");
    private static final Attribute KEY = Attribute.of(
                    "partitionKey",
                    "File per key",
                    Attribute.Kind.FIELDS,
                    "Each value gets a file. The # signs in the file's name become its tag.")
            .advanced();
    private static final Attribute TAG = Attribute.of(
                    "partitionFileTag", "File tag", Attribute.Kind.CHOICE, "What stands for the key in a file's name.")
            .byDefault("numberFileTag")
            .choice("numberFileTag", "A number")
            .choice("keyNameFileTag", "The key")
            .advanced();
    private static final Attribute EMPTY = Attribute.flag(
                    "createEmptyFiles", "Write without rows", true, "Whether the file is written if no row comes.")
            .advanced();
    private static final Attribute SKIP_LAST = Attribute.flag(
                    "skipLastRecordDelimiter",
                    "No final delimiter",
                    false,
                    "Whether the last record goes without its delimiter.")
            .advanced();
    private static final Map<String, String> CLOVER_DEFAULTS =
            Map.of(FlatSettings.DATE_FORMAT.name(), FlatSettings.CLOVER_DATES);
    private static final Declaration DECLARATION = Declaration.of(
                    "FLAT_FILE_WRITER",
                    "Flat file writer",
                    Declaration.Group.WRITE,
                    "Writes delimited or fixed-width records, strictly as the metadata on its edge describes them.")
            .alias("DATA_WRITER", CLOVER_DEFAULTS)
            .alias("DELIMITED_DATA_WRITER", CLOVER_DEFAULTS)
            .alias("FIXLEN_DATA_WRITER", CLOVER_DEFAULTS)
            .inputs(Port.required("rows"))
            .attributes(
                    FileAttributes.OUTPUT,
                    NAMES,
                    FileAttributes.CHARSET,
                    FlatSettings.QUOTED,
                    FileAttributes.APPEND,
                    FlatSettings.QUOTE,
                    FlatSettings.DATE_FORMAT,
                    EXCLUDED,
                    SKIP,
                    MOST,
                    PER_FILE,
                    KEY,
                    TAG,
                    EMPTY,
                    SKIP_LAST)
            .words("export", "save", "output", "fixed width", "fixed length", "positional", "mainframe", "text")
            .endings("txt")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Schema schema = binder.input(0);
        List<Integer> excluded = KeySettings.parts(settings, EXCLUDED, schema).stream()
                .map(KeyPart::field)
                .toList();
        FlatLayout layout = FlatSettings.layout(
                settings,
                schema,
                IntStream.range(0, schema.size())
                        .boxed()
                        .filter(field -> !excluded.contains(field))
                        .toList());
        FileOutput.Target given = FileOutput.Target.of(binder);
        // The formatter encodes the text, so that it can leave byte fields as they are. It cannot write UTF-16 or
        // UTF-32: for those it writes UTF-8, which the output converts.
        boolean wide = given.charset().name().matches(".*UTF-(16|32).*");
        FileOutput.Target target =
                new FileOutput.Target(given.file(), wide ? given.charset() : UTF_8, given.append(), given.endless());
        FlatFormatter formatter = new FlatFormatter(layout, wide ? UTF_8 : given.charset());
        long perFile = Math.max(0, settings.number(PER_FILE, -1, 0));
        requireSign(settings, PER_FILE, perFile > 0, "$");
        requireSign(settings, KEY, settings.has(KEY), "#");
        long most = settings.number(MOST, -1, -1);
        FlatWriteOperator.Spec spec = new FlatWriteOperator.Spec(
                target,
                given.charset(),
                formatter,
                settings.flag(NAMES),
                settings.flag(SKIP_LAST),
                settings.flag(EMPTY),
                Math.max(0, settings.number(SKIP, -1, 0)),
                most < 0 ? Long.MAX_VALUE : most,
                new FlatWriteOperator.Parting(
                        KeySettings.encoder(binder, KEY), settings.choice(TAG).equals("keyNameFileTag"), perFile));
        return Binding.of(context -> new FlatWriteOperator(context, spec))
                .writes(new WrittenFile(target.file(), target.append(), ""));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }

    private static void requireSign(Settings settings, Attribute attribute, boolean needed, String sign) {
        if (needed
                && !String.valueOf(FileAttributes.output(settings).getFileName())
                        .contains(sign)) {
            throw new SettingException(attribute, "the file's name needs a " + sign + " to tell the files apart");
        }
    }
}
