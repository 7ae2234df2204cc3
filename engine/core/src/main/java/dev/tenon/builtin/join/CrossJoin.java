package dev.tenon.builtin.join;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.builtin.join.merge.MergeJoinOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Combines every row with every other. */
public final class CrossJoin implements Component {
    /**
     * A cross join has only output 0, so the unmatched and unused rows get port numbers that can never be connected.
     */
    private static final JoinSpec.Ports PORTS = new JoinSpec.Ports(0, Port.LIMIT, Port.LIMIT + 1);

    private static final Declaration DECLARATION = Declaration.of(
                    "CROSS_JOIN",
                    "Cross join",
                    Declaration.Group.JOIN,
                    "Gives every combination of its inputs, master outermost. Large lookups go to temporary files.")
            .inputs(Port.required("master"), Port.optional("lookup").repeating())
            .outputs(Port.required("joined"))
            .attributes(
                    Transforms.PREFILLED_TRANSFORM,
                    JoinAttributes.CONDITION,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("cartesian", "product", "combinations", "all pairs")
            .reports(JoinReport.EXPLAINED)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        List<JoinSpecs.KeyPair> keys = JoinSpecs.noKeys(binder);
        JoinSpec spec = new JoinSpec(
                binder.inputs(),
                JoinSpecs.lookups(binder, keys, Collections.nCopies(keys.size(), JoinSpec.Type.INNER)),
                JoinTransform.of(binder, binder.inputs(), 0),
                PORTS,
                JoinSpec.Duplicates.ALL,
                JoinSpec.Expect.ANY,
                null,
                false);
        Binding binding = spec.bind(context -> new MergeJoinOperator(spec, context));
        IntStream.range(1, binder.inputs().size()).forEach(binding::collects);
        return binding.spreads(spec::spread);
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(JoinAttributes.CONDITION) ? "pairs that meet a condition" : "every combination";
    }
}
