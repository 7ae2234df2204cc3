package dev.tenon.builtin.join;

import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Level;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Field;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the settings of a hash, merge or cross join into its specification. */
final class JoinSpecs {
    /** CloverETL's older way to name a lookup's key fields. */
    private static final Attribute OVERRIDE_KEY = Attribute.of("slaveOverrideKey", "", Attribute.Kind.FIELDS, "");

    private static final Pattern NUMBERED_CONDITION = Pattern.compile("condition(\\d{1,4})");

    /** The encoders of the master's key and of one lookup's. */
    record KeyPair(KeyEncoder master, KeyEncoder lookup) {}

    private JoinSpecs() {}

    /** A key per lookup. After a fault, which is reported, the keys are empty so that the check can go on. */
    static List<KeyPair> hashKeys(Binder binder, Attribute key) {
        return keys(binder, key, text -> {
            List<KeyPair> pairs = new ArrayList<>();
            for (JoinKeys.Pairing pairing : JoinKeys.perLookup(text, binder.inputs())) {
                List<KeyEncoder> encoders = KeyCodec.encoders(
                        List.of(binder.input(0), binder.input(pairs.size() + 1)),
                        List.of(pairing.master(), pairing.lookup()),
                        KeySettings.cleanups(binder.settings()));
                pairs.add(new KeyPair(encoders.get(0), encoders.get(1)));
            }
            return pairs;
        });
    }

    /** One key across all inputs. */
    static List<KeyPair> mergeKeys(Binder binder, Attribute key, boolean descending) {
        return keys(binder, key, text -> paired(binder, JoinKeys.perInput(text, binder.inputs(), descending)));
    }

    /** Keys without fields, under which all rows are equal. */
    static List<KeyPair> noKeys(Binder binder) {
        return paired(binder, Collections.nCopies(binder.inputs().size(), List.of()));
    }

    /** The join that the shared attributes describe. */
    static JoinSpec keyed(Binder binder, List<KeyPair> keys, JoinSpec.Duplicates withoutDuplicates) {
        Settings settings = binder.settings();
        JoinSpec.Duplicates duplicates =
                switch (settings.choice(JoinAttributes.DUPLICATES)) {
                    case "first" -> JoinSpec.Duplicates.FIRST;
                    case "last" -> JoinSpec.Duplicates.LAST;
                    case "false" -> withoutDuplicates;
                    default -> JoinSpec.Duplicates.ALL;
                };
        JoinSpec.Expect expect =
                switch (settings.choice(JoinAttributes.EXPECT)) {
                    case "manyToOne" -> JoinSpec.Expect.MANY_TO_ONE;
                    case "oneToOne" -> JoinSpec.Expect.ONE_TO_ONE;
                    default -> JoinSpec.Expect.ANY;
                };
        BigDecimal rate = settings.decimal(JoinAttributes.MIN_MATCH_RATE).orElse(null);
        if (rate != null
                && (rate.signum() < 0 || rate.compareTo(BigDecimal.ONE) > 0 || rate.scale() > Field.LONG_DIGITS)) {
            binder.report(
                    Level.ERROR, JoinAttributes.MIN_MATCH_RATE, rate + " is not a share from 0 to 1, such as 0.99");
        }
        JoinSpec spec = new JoinSpec(
                binder.inputs(),
                lookups(binder, keys, JoinAttributes.types(settings, JoinAttributes.TYPE, keys.size())),
                JoinTransform.of(binder, binder.inputs(), 0),
                JoinSpec.Ports.USUAL,
                duplicates,
                expect,
                rate,
                settings.flag(JoinAttributes.NULLS_MATCH));
        JoinAttributes.checkRowPorts(binder, spec);
        return spec;
    }

    static List<JoinSpec.Lookup> lookups(Binder binder, List<KeyPair> keys, List<JoinSpec.Type> types) {
        for (String setting : binder.node().settings().keySet()) {
            Matcher numbered = NUMBERED_CONDITION.matcher(setting);
            Attribute condition = JoinAttributes.CONDITION.named(setting);
            if (numbered.matches()
                    && binder.settings().has(condition)
                    && (Integer.parseInt(numbered.group(1)) > keys.size()
                            || numbered.group(1).startsWith("0"))) {
                binder.report(Level.ERROR, condition, "there is no lookup " + numbered.group(1));
            }
        }
        return IntStream.range(0, keys.size())
                .mapToObj(k -> new JoinSpec.Lookup(
                        types.get(k), keys.get(k).master, keys.get(k).lookup, condition(binder, k + 1)))
                .toList();
    }

    private static @Nullable Program condition(Binder binder, int port) {
        Attribute attribute = JoinAttributes.CONDITION.named("condition" + port);
        if (port == 1 && binder.settings().has(JoinAttributes.CONDITION)) {
            if (binder.settings().has(attribute)) {
                binder.report(Level.ERROR, attribute, "condition is also set, and both are for lookup 1");
            }
            attribute = JoinAttributes.CONDITION;
        }
        if (!binder.settings().has(attribute)) {
            return null;
        }
        Program program =
                Transforms.compile(binder, attribute, Environment.of(Contract.CONDITION, binder.inputs(), List.of()));
        for (int other = 1; other < binder.inputs().size(); other++) {
            if (other != port && !program.fieldsRead(other).isEmpty()) {
                binder.report(
                        Level.ERROR,
                        attribute,
                        "it is for lookup " + port + " and cannot read input " + other + "; that one's is condition"
                                + other);
            }
        }
        return program;
    }

    private static List<KeyPair> paired(Binder binder, List<List<KeyPart>> keys) {
        List<KeyEncoder> encoders = KeyCodec.encoders(binder.inputs(), keys, KeySettings.cleanups(binder.settings()));
        return encoders.stream()
                .skip(1)
                .map(lookup -> new KeyPair(encoders.get(0), lookup))
                .toList();
    }

    private static List<KeyPair> keys(Binder binder, Attribute key, Function<String, List<KeyPair>> parser) {
        String text = binder.settings().text(key);
        try {
            if (text.isEmpty()) {
                throw new TenonException("a value is needed. " + key.help());
            }
            return parser.apply(
                    binder.settings().has(OVERRIDE_KEY)
                            ? withOverride(text, binder.settings().text(OVERRIDE_KEY))
                            : text);
        } catch (TenonException e) {
            binder.report(key, e);
            return noKeys(binder);
        }
    }

    private static String withOverride(String key, String override) {
        List<KeyText.Item> masters = KeyText.parse(key).stream().findFirst().orElse(List.of());
        List<KeyText.Item> lookups =
                KeyText.parse(override).stream().findFirst().orElse(List.of());
        if (masters.size() != lookups.size()) {
            throw new TenonException(
                    "it has " + masters.size() + " fields, but " + OVERRIDE_KEY.name() + " has " + lookups.size());
        }
        return IntStream.range(0, masters.size())
                .mapToObj(i -> KeyText.reference(masters.get(i).left().name())
                        + (Boolean.TRUE.equals(masters.get(i).left().descending()) ? "(d)=" : "=")
                        + KeyText.reference(lookups.get(i).left().name()))
                .collect(Collectors.joining(";"));
    }
}
