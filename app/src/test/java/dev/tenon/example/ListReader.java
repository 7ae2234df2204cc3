package dev.tenon.example;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public final class ListReader implements Component {
    private static final Field ITEM = Field.of("item", FieldType.STRING);
    private static final Attribute FILE = Attribute.of("list", "File", Attribute.Kind.INPUT_FILE, "The list to read.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "LIST_READER", "List reader", Declaration.Group.READ, "Reads a short list, an item a line.")
            .outputs(Port.required("items"))
            .attributes(FILE)
            .endings("lst")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Path file = binder.settings().path(FILE);
        return Binding.of(context -> () -> {
                    List<String> lines = Files.readAllLines(file);
                    ColumnBuilder items = ColumnBuilder.of(ITEM, lines.size());
                    lines.forEach(line -> Values.add(ITEM, items, line.isEmpty() ? null : line));
                    context.emit(0, new Batch(lines.size(), items.build()));
                    return Step.DONE;
                })
                .output(0, Schema.of("items", List.of(ITEM)));
    }
}
