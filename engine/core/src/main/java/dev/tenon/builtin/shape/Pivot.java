package dev.tenon.builtin.shape;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.group.Totals;
import dev.tenon.builtin.sort.ExtSort;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the values of one field into fields. */
public final class Pivot implements Component {
    private static final Attribute KEY = Attribute.of(
            "aggregateKey",
            "A row for each",
            Attribute.Kind.FIELDS,
            "The fields that make a row of the result. Without any, there is one row.");
    private static final Attribute FIELD = Attribute.of(
                    "pivotField",
                    "A column for each",
                    Attribute.Kind.FIELD,
                    "The field whose values become fields, in order of first appearance.")
            .required();
    private static final Attribute MEASURE = Attribute.of(
                    "measure",
                    "In the cells",
                    Attribute.Kind.MEASURE,
                    "One of the functions of AGGREGATE, such as sum($qty) or count(). A cell without rows is null.")
            .required();
    private static final Attribute COLUMNS = Attribute.of(
            "columns",
            "Only these columns",
            Attribute.Kind.TEXT,
            "The values to expect, in order, with ; between them. A further value fails the run. Without it: every value in the data.");
    private static final Declaration DECLARATION = Declaration.of(
                    "PIVOT",
                    "Pivot",
                    Declaration.Group.SHAPE,
                    "Gives a field for each value of one field, and fills the cells with a sum, a count or the like.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(KEY, FIELD, MEASURE, COLUMNS)
            .everyday()
            .words("crosstab", "cross tab", "pivot table", "rows to columns", "long to wide", "spread", "matrix")
            .reports(ExtSort.Report.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Schema input = binder.input(0);
        List<KeyPart> rowKey = KeySettings.parts(settings, KEY, input).stream()
                .map(part -> new KeyPart(part.field(), false))
                .distinct()
                .toList();
        KeyPart pivoted = pivoted(settings, input, rowKey);
        KeyEncoder cellKey = KeyCodec.encoder(
                input, Stream.concat(rowKey.stream(), Stream.of(pivoted)).toList(), Set.of());
        Totals totals = SettingException.about(MEASURE, () -> new Totals(cellKey, settings.text(MEASURE)));

        List<String> columns = settings.has(COLUMNS)
                ? SettingException.about(COLUMNS, () -> listed(settings.text(COLUMNS)))
                : binder.declaredOutput(0)
                        .map(declared -> declared.fields().stream()
                                .skip(rowKey.size())
                                .map(field -> requireNonNullElse(field.property("label"), field.name()))
                                .toList())
                        .orElse(null);
        PivotSpec spec = new PivotSpec(input, pivoted.field(), totals, columns);
        Binding binding = Binding.of(context -> new PivotOperator(spec, context))
                .collects(0)
                .uses((port, wanted) -> totals.fieldsRead());
        return columns == null
                ? binding.findsFields(spec::output)
                : binding.output(
                        0,
                        spec.output(SettingException.about(
                                COLUMNS, () -> new PivotColumns(spec, input, pivoted.field()).names())));
    }

    @Override
    public String summary(Settings settings) {
        return !settings.has(FIELD)
                ? ""
                : KeyText.summary(settings.unexpanded(MEASURE)) + " by " + KeyText.summary(settings.unexpanded(FIELD));
    }

    /** The sum of the last number, which is seldom an id, or else a count. */
    @Override
    public Map<Attribute, String> suggestions(List<Schema> inputs) {
        return Map.of(
                MEASURE,
                inputs.get(0).fields().stream()
                        .filter(field -> field.type().isNumeric())
                        .reduce((earlier, later) -> later)
                        .map(field -> "sum(" + KeyText.reference(field.name()) + ")")
                        .orElse("count()"));
    }

    private static KeyPart pivoted(Settings settings, Schema input, List<KeyPart> rowKey) {
        List<KeyPart> parts = KeySettings.parts(settings, FIELD, input);
        if (parts.size() != 1) {
            throw new SettingException(FIELD, "it takes one field; a FORMULA can join several into one");
        }
        KeyPart part = new KeyPart(parts.get(0).field(), false);
        if (rowKey.contains(part)) {
            throw new SettingException(
                    FIELD,
                    Values.quoted(input.field(part.field()).name()) + " cannot make both the rows and the columns");
        }
        return part;
    }

    /** Unlike the fields of a key, values may hold {@code :}, {@code #} or a leading {@code $}. Only {@code ;} needs quotes. */
    private static List<String> listed(String text) {
        List<String> values = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
            StringBuilder value = new StringBuilder();
            int quote = text.startsWith("$\"", at) ? at + 1 : at;
            int rest = text.startsWith("\"", quote) ? KeyText.readQuoted(text, quote, value) : at;
            at = text.indexOf(';', rest) < 0 ? text.length() : text.indexOf(';', rest);
            if (!value.append(text.substring(rest, at).strip()).isEmpty()) {
                values.add(value.toString());
            }
        }
        return values;
    }
}
