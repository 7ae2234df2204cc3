package dev.tenon.builtin.join;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.merge.MergeJoinOperator;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Spread;

/** Joins sorted inputs. */
public final class MergeJoin implements Component {
    public static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Join key",
                    Attribute.Kind.MERGE_KEY,
                    "The fields that the inputs are sorted by, with (a) or (d): a # group per input, master first, or master=lookup pairs.")
            .required();
    /** CloverETL's older way to give the direction. */
    private static final Attribute ASCENDING = Attribute.flag("ascendingInputs", "", true, "");

    private static final Declaration DECLARATION = Declaration.of(
                    "MERGE_JOIN",
                    "Merge join",
                    Declaration.Group.JOIN,
                    "Joins inputs that are sorted by the key, in constant memory. Disorder on any input fails the run.")
            .alias("EXT_MERGE_JOIN")
            .inputs(Port.required("master"), Port.required("lookup").repeating())
            .outputs(
                    Port.required("joined"),
                    Port.optional("unmatched"),
                    Port.optional("unused").repeating())
            .attributes(JoinAttributes.keyed(KEY))
            .words("ordered", "zip", "match", "left join", "inner join", "outer join")
            .reports(JoinReport.EXPLAINED)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        JoinSpec spec = JoinSpecs.keyed(
                binder, JoinSpecs.mergeKeys(binder, KEY, !binder.settings().flag(ASCENDING)), JoinSpec.Duplicates.LAST);
        return spec.bind(context -> new MergeJoinOperator(spec, context)).spreads(Spread::sorting);
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, KEY);
    }
}
