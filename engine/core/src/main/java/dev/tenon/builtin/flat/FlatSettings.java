package dev.tenon.builtin.flat;

import dev.tenon.component.Attribute;
import dev.tenon.component.Settings;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.flat.FieldText;
import dev.tenon.flat.FlatLayout;
import java.time.DateTimeException;
import java.util.List;

/** What the flat reader and writer share. */
final class FlatSettings {
    static final Attribute QUOTED = Attribute.of(
            "quotedStrings",
            "Quoted values",
            Attribute.Kind.BOOLEAN,
            "Whether values stand in quotes. Without it, the metadata decides.");
    static final Attribute QUOTE = Attribute.of(
                    "quoteChar",
                    "Quote",
                    Attribute.Kind.TEXT,
                    "The quote character; both reads \" and ' and writes \".")
            .advanced();
    static final Attribute DATE_FORMAT = Attribute.of(
                    "dateFormat",
                    "Date format",
                    Attribute.Kind.TEXT,
                    "For date fields without a format. Without it, they are ISO days or timestamps.")
            .advanced();
    /** CloverETL's dates are days unless they have a format. */
    static final String CLOVER_DATES = "yyyy-MM-dd";

    private FlatSettings() {}

    static FlatLayout layout(Settings settings, Schema schema, List<Integer> fields) {
        FlatLayout layout = FlatLayout.of(
                schema,
                fields,
                FlatLayout.quotes(schema, settings.text(QUOTED), settings.text(QUOTE)),
                settings.text(DATE_FORMAT));
        for (Field field : schema.fields()) {
            try {
                new FieldText(field, schema, layout.dateFormat()).checkFormat();
            } catch (IllegalArgumentException | DateTimeException | TenonException e) {
                throw new TenonException(
                        "field " + Values.quoted(field.name()) + " has a format or zone that is not valid: "
                                + e.getMessage(),
                        e);
            }
        }
        return layout;
    }

    static Attribute count(String name, String label, String help) {
        return Attribute.of(name, label, Attribute.Kind.INTEGER, help).advanced();
    }
}
