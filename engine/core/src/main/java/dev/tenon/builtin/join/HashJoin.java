package dev.tenon.builtin.join;

import dev.tenon.builtin.join.hash.HashJoinOperator;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Level;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import java.util.Map;
import java.util.stream.IntStream;

/** Joins unsorted inputs through hash tables. */
public final class HashJoin implements Component {
    public static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Join key",
                    Attribute.Kind.HASH_KEY,
                    "The fields that must be equal: master=lookup or one shared name, ; between fields, # between lookups.")
            .required();
    private static final String CLOVER_NAME = "EXT_HASH_JOIN";

    private static final Declaration DECLARATION = Declaration.of(
                    "HASH_JOIN",
                    "Hash join",
                    Declaration.Group.JOIN,
                    "Joins a master to any number of lookups. No input needs sorting, and master order is kept, also when the lookups do not fit in memory.")
            .alias(CLOVER_NAME, Map.of(JoinAttributes.DUPLICATES.name(), "first"))
            .inputs(Port.required("master"), Port.required("lookup").repeating())
            .outputs(
                    Port.required("joined"),
                    Port.optional("unmatched"),
                    Port.optional("unused").repeating())
            .attributes(JoinAttributes.keyed(KEY))
            .everyday()
            .words(
                    "vlookup",
                    "xlookup",
                    "match",
                    "enrich",
                    "combine",
                    "left join",
                    "inner join",
                    "outer join",
                    "anti join",
                    "as-of join",
                    "asof",
                    "range join")
            .reports(JoinReport.EXPLAINED)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        boolean clover = binder.node().type().equalsIgnoreCase(CLOVER_NAME);
        JoinSpec spec = JoinSpecs.keyed(
                binder, JoinSpecs.hashKeys(binder, KEY), clover ? JoinSpec.Duplicates.FIRST : JoinSpec.Duplicates.LAST);
        Settings settings = binder.settings();
        if (!clover
                && spec.transform().isCtl2()
                && (!settings.has(JoinAttributes.DUPLICATES)
                        || settings.choice(JoinAttributes.DUPLICATES).equals("false"))) {
            binder.report(
                    Level.WARNING,
                    JoinAttributes.DUPLICATES,
                    "CloverETL would use only the first match here, where HASH_JOIN uses "
                            + (settings.has(JoinAttributes.DUPLICATES) ? "the last" : "all")
                            + "; set it to first, last or true, or use " + CLOVER_NAME);
        }
        boolean endless = binder.isEndless(0);
        Binding binding = spec.bind(context -> new HashJoinOperator(spec, endless, context));
        IntStream.range(1, binder.inputs().size()).forEach(binding::collects);
        boolean unusedRows = binder.outputCount() > spec.ports().firstUnused();
        return binding.spreads(spec::spread).spreads(how -> how.roundRobin(how.allowsRoundRobin() && !unusedRows));
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, KEY);
    }
}
