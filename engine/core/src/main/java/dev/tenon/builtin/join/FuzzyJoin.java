package dev.tenon.builtin.join;

import dev.tenon.builtin.join.fuzzy.FuzzyOperator;
import dev.tenon.builtin.join.fuzzy.FuzzyReport;
import dev.tenon.builtin.join.fuzzy.FuzzySpec;
import dev.tenon.builtin.join.fuzzy.KeyTexts;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.fuzzy.FuzzyLookup;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Joins each master to the lookup row that most likely means the same. */
public final class FuzzyJoin implements Component {
    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Similar fields",
                    Attribute.Kind.HASH_KEY,
                    "The fields that should be alike: master=lookup or one shared name, with ; between fields.")
            .required();
    private static final Attribute EXACT_KEY = Attribute.of(
            "exactKey",
            "Equal fields",
            Attribute.Kind.HASH_KEY,
            "Fields that must be exactly equal, such as the country. Without it, any two rows may match.");
    private static final Attribute ONE_TO_ONE = Attribute.flag(
                    "oneToOne",
                    "One to one",
                    false,
                    "Of the masters that match one lookup row, only the surest gets it.")
            .decidesRows();

    private static final Declaration DECLARATION = Declaration.of(
                    "FUZZY_JOIN",
                    "Fuzzy join",
                    Declaration.Group.JOIN,
                    "Finds each master's most likely partner despite typos, word order, abbreviations and legal forms. Code reads how sure it is as $in[1].confidence. Doubtful pairs wait for your decision.")
            .inputs(Port.required("master"), Port.required("lookup"))
            .outputs(
                    Port.required("joined"),
                    Port.optional("unmatched"),
                    Port.optional("unused"),
                    Port.optional("doubtful"))
            .attributes(
                    KEY,
                    JoinAttributes.INNER_OR_LEFT,
                    FuzzySpec.MIN_CONFIDENCE,
                    FuzzySpec.REVIEW_FROM,
                    EXACT_KEY,
                    ONE_TO_ONE,
                    FuzzySpec.DECISIONS,
                    Transforms.TRANSFORM,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .passesRows(0, FuzzySpec.UNMATCHED)
            .passesRows(1, FuzzySpec.UNUSED)
            .role(Declaration.Role.FUZZY)
            .words("fuzzy", "similar", "approximate", "typos", "spelling", "names", "record linkage", "fuzzy merge")
            .reports(FuzzyReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        List<Schema> inputs = binder.inputs();
        JoinKeys.Pairing similar = pairing(binder, KEY);
        if (similar.master().size() > FuzzyLookup.MOST_FIELDS) {
            throw new SettingException(KEY, "it may have at most " + FuzzyLookup.MOST_FIELDS + " fields");
        }
        JoinKeys.Pairing equal =
                settings.has(EXACT_KEY) ? pairing(binder, EXACT_KEY) : new JoinKeys.Pairing(List.of(), List.of());
        List<KeyEncoder> blocks = SettingException.about(
                EXACT_KEY, () -> KeyCodec.encoders(inputs, List.of(equal.master(), equal.lookup()), Set.of()));
        List<Schema> paired = List.of(inputs.get(0), withConfidence(inputs.get(1)));
        FuzzySpec spec = new FuzzySpec(
                new KeyTexts(
                        inputs.get(0),
                        fields(similar.master(), equal.master()),
                        similar.master().size(),
                        blocks.get(0)),
                new KeyTexts(
                        inputs.get(1),
                        fields(similar.lookup(), equal.lookup()),
                        similar.lookup().size(),
                        blocks.get(1)),
                JoinTransform.of(binder, paired, FuzzySpec.JOINED),
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0) == JoinSpec.Type.LEFT_OUTER,
                settings.flag(ONE_TO_ONE),
                FuzzySpec.Thresholds.of(settings),
                settings.has(FuzzySpec.DECISIONS) ? settings.path(FuzzySpec.DECISIONS) : null);
        Binding binding = Binding.of(context -> new FuzzyOperator(spec, context))
                .output(FuzzySpec.UNMATCHED, inputs.get(0))
                .output(FuzzySpec.UNUSED, inputs.get(1))
                .output(FuzzySpec.DOUBTFUL, JoinTransform.allFields(paired))
                .setsAside(
                        FuzzySpec.UNMATCHED,
                        (row, given) -> "No row of " + given.name(1) + " was accepted as the partner of "
                                + spec.master().describe(row, 0) + ".")
                .setsAside(
                        FuzzySpec.UNUSED,
                        (row, given) -> "No row of " + given.name(0) + " was matched to "
                                + spec.lookup().describe(row, 0) + ".")
                .setsAside(FuzzySpec.DOUBTFUL, (row, given) -> "The pair waits for your decision, under Join insight.")
                .collects(0)
                .collects(1);
        spec.transform().schema().ifPresent(schema -> binding.output(FuzzySpec.JOINED, schema));
        return binding;
    }

    @Override
    public String summary(Settings settings) {
        return JoinAttributes.summary(settings, KEY);
    }

    private static JoinKeys.Pairing pairing(Binder binder, Attribute key) {
        return SettingException.about(
                key,
                () -> JoinKeys.perLookup(binder.settings().text(key), binder.inputs())
                        .get(0));
    }

    private static List<Integer> fields(List<KeyPart> similar, List<KeyPart> equal) {
        return Stream.concat(similar.stream(), equal.stream())
                .map(KeyPart::field)
                .toList();
    }

    private static Schema withConfidence(Schema lookup) {
        String name = "confidence";
        while (lookup.indexOf(name) >= 0) {
            name = "match_" + name;
        }
        List<Field> fields = new ArrayList<>(lookup.fields());
        fields.add(Field.decimal(name, 4, 3));
        return Schema.of(lookup.name(), fields);
    }
}
