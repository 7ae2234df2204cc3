package dev.tenon.builtin.json;

import dev.tenon.builtin.files.EarlierText;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FileOutput;
import dev.tenon.builtin.files.TextWriteOperator;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.WrittenFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/** Writes an array of objects, or JSON Lines. */
public final class JsonWriter implements Component {
    private static final Attribute FORMAT = Attribute.of(
                    "format",
                    "Format",
                    Attribute.Kind.CHOICE,
                    "Without it, a file that is appended to keeps its format; a .jsonl or .ndjson file, a new appended file and an endless input get lines, and any other an array.")
            .choice("array", "One array")
            .choice("lines", "An object a line");

    private static final Attribute NESTED = Attribute.flag(
                    "nested",
                    "Dotted names are objects",
                    false,
                    "Whether a field such as to.zip is written as the member zip of an object to. The designer switches it on in a new node.")
            .with(Attribute.Trait.ON_IN_NEW_NODES);
    private static final Attribute NEST = Attribute.of(
            "nest",
            "Gather rows into the list",
            Attribute.Kind.TEXT,
            "A name such as lines. Fields such as lines.sku become its elements, and neighbouring rows that agree in all other fields become one object. Without it: an object for each row.");
    private static final Declaration DECLARATION = Declaration.of(
                    "JSON_WRITER",
                    "JSON writer",
                    Declaration.Group.WRITE,
                    "Writes an object for each row. Numbers keep every digit, and dates are text.")
            .inputs(Port.required("rows"))
            .attributes(FileAttributes.OUTPUT, FORMAT, NESTED, NEST, FileAttributes.CHARSET, FileAttributes.APPEND)
            .words("jsonl", "ndjson", "nested", "export", "save", "output")
            .endings("json", "jsonl", "ndjson")
            .build();

    /** A file, and the text that stands around all its objects and around each. */
    record Frame(FileOutput out, String opening, String firstPrefix, String prefix, String suffix, String closing) {}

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
        if (!lines && target.append() && target.endless()) {
            throw new SettingException(
                    FileAttributes.APPEND, "an endless input cannot be added to an array; use format=\"lines\"");
        }
        String list = binder.settings().text(NEST);
        JsonShape shape = SettingException.about(
                list.isEmpty() ? NESTED : NEST,
                () -> new JsonShape(binder.input(0), binder.settings().flag(NESTED), list));
        if (!list.isEmpty() && target.endless()) {
            throw new SettingException(NEST, "an endless input would leave the last object unfinished");
        }
        return Binding.of(context -> {
                    EarlierText earlier = EarlierText.of(target);
                    boolean array = earlier.isBlank() ? !lines : holdsArray(earlier, format, target.endless());
                    Frame frame = array
                            ? array(earlier, target, context)
                            : new Frame(
                                    FileOutput.after(earlier, target, context),
                                    earlier.missingEnd(List.of("\n")),
                                    "",
                                    "",
                                    "\n",
                                    "");
                    return list.isEmpty() ? rowByRow(context, shape, frame) : new NestOperator(context, shape, frame);
                })
                .writes(new WrittenFile(target.file(), target.append(), ""))
                .spreads(how -> how.ignoringOrder(0, list.isEmpty()));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.OUTPUT);
    }

    private static boolean holdsArray(EarlierText earlier, String format, boolean endless) {
        String start = earlier.start().stripLeading();
        boolean array = start.startsWith("[");
        if (!array && !startsWithObjectLine(start)) {
            throw earlier.refusal("it holds neither a JSON array nor an object a line");
        }
        if (array && endless) {
            throw earlier.refusal("it holds an array, to which an endless input cannot be added");
        }
        if (format.equals(array ? "lines" : "array")) {
            throw earlier.refusal(
                    "it holds " + (array ? "an array" : "an object a line") + ", but format is " + format);
        }
        return array;
    }

    private static Frame array(EarlierText earlier, FileOutput.Target target, OperatorContext context) {
        EarlierArray old = earlier.isBlank() ? null : EarlierArray.of(earlier);
        return new Frame(
                old == null
                        ? FileOutput.after(earlier, target, context)
                        : FileOutput.within(earlier, old.length(), target, context),
                old == null ? "[" : "",
                old != null && old.hasElements() ? ",\n" : "\n",
                ",\n",
                "",
                "\n]\n");
    }

    private static Operator rowByRow(OperatorContext context, JsonShape shape, Frame frame) {
        return new TextWriteOperator(
                context,
                frame.out,
                frame.opening,
                (batch, first) -> ByteBuffer.wrap(
                        shape.format(batch, first ? frame.firstPrefix : frame.prefix, frame.prefix, frame.suffix)),
                frame.closing);
    }

    /**
     * Whether the text starts as JSON Lines do. One object that spans several lines is a JSON document instead, and
     * appending a line would make it invalid.
     */
    private static boolean startsWithObjectLine(String start) {
        List<String> lines = start.lines().limit(2).toList();
        return start.startsWith("{")
                && (lines.size() == 1 || lines.get(0).stripTrailing().endsWith("}"));
    }

    static boolean isNamedAsLines(Path file) {
        return file.toString().matches("(?is).*\\.(jsonl|ndjson)(\\.gz)?");
    }
}
