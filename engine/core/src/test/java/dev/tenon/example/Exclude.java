package dev.tenon.example;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Drops the rows of input 0 whose value in one field occurs in the same field of input 1. */
public final class Exclude implements Component {
    private static final Attribute FIELD = Attribute.of(
                    "field", "Field", Attribute.Kind.TEXT, "A field that both inputs have.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "EXCLUDE", "Exclude", Declaration.Group.JOIN, "Drops the rows whose value is listed.")
            .inputs(Port.required("in"), Port.required("listed"))
            .outputs(Port.required("out"))
            .attributes(FIELD)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        String name = binder.settings().text(FIELD);
        Schema rows = binder.input(0);
        Schema listed = binder.input(1);
        if (rows.indexOf(name) < 0 || listed.indexOf(name) < 0) {
            throw new SettingException(FIELD, "both inputs must have this field");
        }
        return Binding.of(context -> new Excluding(context, rows, listed, name)).output(0, rows);
    }

    static final class Excluding implements Operator {
        private final OperatorContext context;
        private final Schema rows;
        private final Schema listed;
        private final String name;
        private final Set<Object> values = new HashSet<>();

        Excluding(OperatorContext context, Schema rows, Schema listed, String name) {
            this.context = context;
            this.rows = rows;
            this.listed = listed;
            this.name = name;
        }

        @Override
        public Step step() {
            int port = context.input(1).ended() ? 0 : 1;
            Feed input = context.input(port);
            Batch batch = input.poll();
            if (batch == null) {
                return port == 0 && input.ended() ? Step.DONE : Step.needs(port);
            }
            if (port == 1) {
                IntStream.range(0, batch.size()).forEach(row -> values.add(value(listed, batch, row)));
            } else {
                int[] kept = IntStream.range(0, batch.size())
                        .filter(row -> !values.contains(value(rows, batch, row)))
                        .toArray();
                context.emit(0, batch.gather(kept, kept.length));
            }
            return Step.AGAIN;
        }

        private Object value(Schema schema, Batch batch, int row) {
            int field = schema.indexOf(name);
            return Values.get(schema.field(field), batch.column(field), row);
        }
    }
}
