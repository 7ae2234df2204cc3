package dev.tenon.components.json;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.components.files.FileOutput;
import dev.tenon.components.files.TextWriteOperator;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Writes an array of objects, or JSON Lines. */
public final class JsonWriter implements Component {
    private static final Attribute FORMAT = Attribute.of(
                    "format",
                    "Format",
                    Attribute.Kind.CHOICE,
                    "Without it, a .jsonl or .ndjson file, an appended file and an endless input get lines, and any other an array.")
            .choice("array", "One array")
            .choice("lines", "An object a line");

    private static final Declaration DECLARATION = Declaration.of(
                    "JSON_WRITER",
                    "JSON writer",
                    Declaration.Group.WRITE,
                    "Writes an object for each row. Numbers keep every digit, and dates are text.")
            .inputs(Port.required("rows"))
            .attributes(FileAttributes.OUTPUT, FORMAT, FileAttributes.CHARSET, FileAttributes.APPEND)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        FileOutput.Target target = FileOutput.Target.of(binder);
        String format = binder.settings().choice(FORMAT);
        boolean lines = format.isEmpty()
                ? isNamedAsLines(target.file()) || target.append() || target.endless()
                : format.equals("lines");
        if (!lines && target.append()) {
            throw new SettingException(FileAttributes.APPEND, "an array cannot be added to; use format=\"lines\"");
        }
        JsonRecords records = new JsonRecords(binder.input(0));
        TextWriteOperator.Formatter formatter = (batch, first) -> ByteBuffer.wrap(
                lines ? records.format(batch, "", "", "\n") : records.format(batch, first ? "\n" : ",\n", ",\n", ""));
        return Binding.of(context ->
                        new TextWriteOperator(context, target, lines ? "" : "[", formatter, lines ? "" : "\n]\n"))
                .writes(target.file())
                .spreads(how -> how.ignoringOrder(0, true));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }

    static boolean isNamedAsLines(Path file) {
        return file.toString().matches("(?is).*\\.(jsonl|ndjson)(\\.gz)?");
    }
}
