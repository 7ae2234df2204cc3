package dev.tenon.builtin.sort;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.util.List;
import java.util.Locale;

/** Sorts its whole input. */
public final class ExtSort implements Component {
    static final Attribute KEY = Attribute.of(
                    "sortKey",
                    "Sort key",
                    Attribute.Kind.SORT_KEY,
                    "Fields with (a) for ascending or (d) for descending, such as city(a);total(d).")
            .required();
    /** CloverETL's older way to give the direction. */
    private static final Attribute ORDER = Attribute.of("sortOrder", "", Attribute.Kind.TEXT, "");

    private static final Declaration DECLARATION = Declaration.of(
                    "EXT_SORT",
                    "Sort",
                    Declaration.Group.SHAPE,
                    "Sorts rows, on disk if they do not fit in memory. Equal keys keep their order, and nulls are the least values.")
            .alias("SORT")
            .alias("FAST_SORT")
            .inputs(Port.required("in"))
            .outputs(Port.required("sorted").repeating())
            .attributes(KEY, KeySettings.CLEANUP)
            .everyday()
            .words("order by", "top", "rank", "arrange", "ascending", "descending")
            .role(Declaration.Role.SORT)
            .reports(Report.TYPE)
            .build();

    /** The node's part of the run report. */
    public record Report(long spilledBytes) {
        public static final ReportType<Report> TYPE = ReportType.of(Report.class);
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        List<KeyPart> parts = KeySettings.orderParts(settings, KEY, binder.input(0));
        if (settings.text(ORDER).toLowerCase(Locale.ROOT).startsWith("d")
                && !settings.text(KEY).contains("(")) {
            parts = parts.stream().map(part -> new KeyPart(part.field(), true)).toList();
        }
        KeyEncoder key = KeyCodec.sortEncoder(binder.input(0), parts, KeySettings.cleanups(settings));
        int outputs = Math.max(1, binder.outputCount());
        return Binding.of(context -> new BatchOperator(context) {
                    private final Sorter sorter = new Sorter(context, key);

                    @Override
                    protected void accept(Batch batch) {
                        sorter.add(batch);
                    }

                    @Override
                    protected Step finish() {
                        return sorter.drain(batch -> emitToAll(outputs, batch));
                    }

                    @Override
                    public Report report() {
                        return new Report(sorter.bytesSpilled());
                    }
                })
                .outputs(outputs, binder.input(0))
                .passesRows(outputs, key.fieldSet())
                .collects(0)
                .validOnPartialInput(true)
                .spreads(how -> how.sorting().ignoringOrder(0, true));
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY));
    }
}
