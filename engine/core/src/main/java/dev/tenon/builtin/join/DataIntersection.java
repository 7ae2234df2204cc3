package dev.tenon.builtin.join;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.builtin.join.merge.MergeJoinOperator;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Spread;
import dev.tenon.component.transform.Transforms;
import java.util.List;

/** Compares two sorted inputs. */
public final class DataIntersection implements Component {
    private static final Attribute EQUAL_NULL = Attribute.flag(
                    "equalNULL", "Nulls match", true, "Whether a null key matches a null key.")
            .decidesRows();
    private static final Attribute KEY_DUPLICATES = Attribute.flag(
                    "keyDuplicates",
                    "Use duplicates",
                    true,
                    "Whether every row of B with the key takes part, or only the first.")
            .decidesRows();

    private static final Declaration DECLARATION = Declaration.of(
                    "DATA_INTERSECTION",
                    "Intersection",
                    Declaration.Group.ROUTE,
                    "Splits two sorted inputs into the rows only in A, the pairs in both (through the transform), and the rows only in B.")
            .inputs(Port.required("A"), Port.required("B"))
            .outputs(Port.required("only A"), Port.optional("both"), Port.optional("only B"))
            .attributes(
                    MergeJoin.KEY,
                    Transforms.TRANSFORM,
                    EQUAL_NULL,
                    KEY_DUPLICATES,
                    KeySettings.CLEANUP,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .passesRows(0, 0)
            .passesRows(1, 2)
            .words("intersect", "difference", "except", "minus", "in both")
            .reports(JoinReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        JoinSpec spec = new JoinSpec(
                binder.inputs(),
                JoinSpecs.lookups(
                        binder, JoinSpecs.mergeKeys(binder, MergeJoin.KEY, false), List.of(JoinSpec.Type.INNER)),
                JoinTransform.of(binder, binder.inputs(), 1),
                new JoinSpec.Ports(1, 0, 2),
                settings.flag(KEY_DUPLICATES) ? JoinSpec.Duplicates.ALL : JoinSpec.Duplicates.FIRST,
                JoinSpec.Expect.ANY,
                null,
                settings.flag(EQUAL_NULL));
        return spec.bind(context -> new MergeJoinOperator(spec, context)).spreads(Spread::sorting);
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(MergeJoin.KEY));
    }
}
