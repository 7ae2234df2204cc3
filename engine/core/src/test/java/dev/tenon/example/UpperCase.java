package dev.tenon.example;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.data.Batch;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

public final class UpperCase implements Component {
    private static final Attribute FIELD = Attribute.of(
                    "field", "Field", Attribute.Kind.TEXT, "The text field to add in capitals.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "UPPER_CASE", "Upper case", Declaration.Group.SHAPE, "Adds a field in capitals.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(FIELD)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Schema input = binder.input(0);
        int source = input.indexOf(binder.settings().text(FIELD));
        if (source < 0 || input.field(source).type() != FieldType.STRING) {
            throw new SettingException(FIELD, "it must name a text field");
        }
        List<Field> fields = new ArrayList<>(input.fields());
        fields.add(Field.of("capitals", FieldType.STRING));
        return Binding.of(context -> new BatchOperator(context) {
                    @Override
                    protected void accept(Batch batch) {
                        ColumnBuilder capitals = ColumnBuilder.of(input.field(source), batch.size());
                        for (int row = 0; row < batch.size(); row++) {
                            String text = (String) Values.get(input.field(source), batch.column(source), row);
                            Values.add(
                                    input.field(source), capitals, text == null ? null : text.toUpperCase(Locale.ROOT));
                        }
                        context.emit(0, batch.with(capitals.build()));
                    }
                })
                .output(0, Schema.of(input.name(), fields))
                .independentRows(true);
    }
}
