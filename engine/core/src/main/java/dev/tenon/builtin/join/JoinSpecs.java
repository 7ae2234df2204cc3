package dev.tenon.builtin.join;

import dev.tenon.builtin.join.bounds.Bounds;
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
import dev.tenon.data.Schema;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the settings of a hash, merge or cross join into its specification. */
final class JoinSpecs {
    /** CloverETL's older way to name a lookup's key fields. */
    private static final Attribute OVERRIDE_KEY = Attribute.of("slaveOverrideKey", "", Attribute.Kind.FIELDS, "");

    private static final Pattern NUMBERED = Pattern.compile("(\\D+)(\\d{1,4})");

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
                lookups(
                        binder,
                        keys,
                        JoinAttributes.types(settings, JoinAttributes.TYPE, keys.size()),
                        perLookup(binder, JoinAttributes.LOOKUP_ORDER, keys.size())),
                JoinTransform.of(binder, binder.inputs(), 0),
                JoinSpec.Ports.USUAL,
                duplicates,
                expect,
                rate,
                settings.flag(JoinAttributes.NULLS_MATCH));
        JoinAttributes.checkRowPorts(binder, spec);
        return spec;
    }

    /** Lookups whose matches keep their input order. */
    static List<JoinSpec.Lookup> lookups(Binder binder, List<KeyPair> keys, List<JoinSpec.Type> types) {
        return lookups(binder, keys, types, Collections.nCopies(keys.size(), Optional.empty()));
    }

    private static List<JoinSpec.Lookup> lookups(
            Binder binder, List<KeyPair> keys, List<JoinSpec.Type> types, List<Optional<Attribute>> orders) {
        List<Optional<Attribute>> conditions = perLookup(binder, JoinAttributes.CONDITION, keys.size());
        List<JoinSpec.Lookup> lookups = new ArrayList<>();
        for (int k = 0; k < keys.size(); k++) {
            int port = k + 1;
            Attribute setting = conditions.get(k).orElse(null);
            Program condition = setting == null ? null : condition(binder, setting, port);
            Optional<Bounds> bounds = setting == null || condition == null
                    ? Optional.empty()
                    : Bounds.of(binder.settings().text(setting), condition, binder.inputs(), port);
            lookups.add(new JoinSpec.Lookup(
                    types.get(k),
                    keys.get(k).master,
                    keys.get(k).lookup,
                    condition,
                    bounds.orElse(null),
                    orders.get(k).map(order -> order(binder, order, port)).orElse(null)));
        }
        return lookups;
    }

    /** For each lookup, the name under which the node gives it this setting: with its number, or for the first without. */
    private static List<Optional<Attribute>> perLookup(Binder binder, Attribute plain, int lookups) {
        Settings settings = binder.settings();
        for (String name : binder.node().settings().keySet()) {
            Matcher numbered = NUMBERED.matcher(name);
            if (numbered.matches()
                    && numbered.group(1).equals(plain.name())
                    && settings.has(plain.named(name))
                    && (Integer.parseInt(numbered.group(2)) > lookups
                            || numbered.group(2).startsWith("0"))) {
                binder.report(Level.ERROR, plain.named(name), "there is no lookup " + numbered.group(2));
            }
        }
        Attribute first = plain.named(plain.name() + 1);
        if (lookups > 0 && settings.has(plain) && settings.has(first)) {
            binder.report(Level.ERROR, first, plain.name() + " is also set, and both are for lookup 1");
        }
        return IntStream.rangeClosed(1, lookups)
                .mapToObj(
                        port -> Optional.of(port == 1 && settings.has(plain) ? plain : plain.named(plain.name() + port))
                                .filter(settings::has))
                .toList();
    }

    private static KeyEncoder order(Binder binder, Attribute attribute, int port) {
        Schema lookup = binder.input(port);
        return KeyCodec.sortEncoder(
                lookup, KeySettings.orderParts(binder.settings(), attribute, lookup, port), Set.of());
    }

    private static Program condition(Binder binder, Attribute attribute, int port) {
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
