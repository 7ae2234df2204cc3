package dev.tenon.example;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Finding;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.component.SettingException;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.List;
import java.util.Map;

public final class CountNulls implements Component {
    public record Tally(long rows, long nulls) {}

    private static final Attribute FIELD = Attribute.of("field", "Field", Attribute.Kind.TEXT, "The field to look at.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "COUNT_NULLS",
                    "Count nulls",
                    Declaration.Group.SHAPE,
                    "Passes rows on, and counts a field's nulls.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(FIELD)
            .words("missing", "gaps")
            .reports(ReportType.of(Tally.class)
                    .mergedBy((a, b) -> new Tally(a.rows() + b.rows(), a.nulls() + b.nulls()))
                    .explainedBy(CountNulls::findings))
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Map<Attribute, String> suggestions(List<Schema> inputs) {
        return Map.of(FIELD, inputs.get(0).field(0).name());
    }

    private static List<Finding> findings(Tally tally, Finding.Context node) {
        long filled = tally.rows() - tally.nulls();
        return List.of(new Finding.Share(
                node.inputName(0), filled, tally.rows(), "filled", tally.nulls() + " null", Finding.Action.NONE));
    }

    @Override
    public Binding bind(Binder binder) {
        Schema input = binder.input(0);
        int field = input.indexOf(binder.settings().text(FIELD));
        if (field < 0) {
            throw new SettingException(FIELD, "the input has no such field");
        }
        return Binding.of(context -> new BatchOperator(context) {
                    private long rows;
                    private long nulls;

                    @Override
                    protected void accept(Batch batch) {
                        for (int row = 0; row < batch.size(); row++) {
                            nulls += Values.get(input.field(field), batch.column(field), row) == null ? 1 : 0;
                        }
                        rows += batch.size();
                        context.emit(0, batch);
                    }

                    @Override
                    public Tally report() {
                        return new Tally(rows, nulls);
                    }
                })
                .output(0, input)
                .independentRows(true);
    }
}
