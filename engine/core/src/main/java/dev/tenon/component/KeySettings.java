package dev.tenon.component;

import dev.tenon.data.Doubt;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCleanup;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.util.List;
import java.util.Set;

/** Reads the settings that name a key on one input. */
public final class KeySettings {
    public static final Attribute CLEANUP = Attribute.of(
                    "keyCleanup",
                    "Key cleanup",
                    Attribute.Kind.FLAGS,
                    "Relaxes the comparison of text keys, and leaves the data as it is.")
            .choice("trim", "Trim spaces")
            .choice("ignoreCase", "Ignore case")
            .choice("leadingZeros", "Ignore leading zeros")
            .choice("punctuation", "Ignore punctuation")
            .choice("accents", "Ignore accents");

    private KeySettings() {}

    public static Set<KeyCleanup> cleanups(Settings settings) {
        return KeyCleanup.named(settings.choices(CLEANUP));
    }

    /** The encoder of the attribute's key on input 0. */
    public static KeyEncoder encoder(Binder binder, Attribute attribute) {
        return KeyCodec.encoder(
                binder.input(0), parts(binder.settings(), attribute, binder.input(0)), cleanups(binder.settings()));
    }

    /** As {@link #parts}, for a key that orders rows. It refuses text that may be numbers or dates. */
    public static List<KeyPart> orderParts(Settings settings, Attribute attribute, Schema schema) {
        return orderParts(settings, attribute, schema, 0);
    }

    /** As the other {@code orderParts}, for the fields of any input. */
    public static List<KeyPart> orderParts(Settings settings, Attribute attribute, Schema schema, int port) {
        List<KeyPart> parts = parts(settings, attribute, schema, port);
        for (KeyPart part : parts) {
            Doubt.againstOrder(schema.field(part.field())).ifPresent(reason -> {
                throw new SettingException(attribute, Doubt.refusal("ordering", reason));
            });
        }
        return parts;
    }

    /** The fields of a list such as {@code name(a);born(d)}; none if the attribute is empty. */
    public static List<KeyPart> parts(Settings settings, Attribute attribute, Schema schema) {
        return parts(settings, attribute, schema, 0);
    }

    private static List<KeyPart> parts(Settings settings, Attribute attribute, Schema schema, int port) {
        String text = settings.text(attribute);
        try {
            List<List<KeyText.Item>> groups = KeyText.parse(text);
            if (groups.size() > 1 || groups.stream().flatMap(List::stream).anyMatch(item -> item.right() != null)) {
                throw new TenonException("it takes a list of fields, without # and =");
            }
            return groups.stream()
                    .flatMap(List::stream)
                    .map(item -> new KeyPart(
                            field(schema, item.left().name(), port),
                            Boolean.TRUE.equals(item.left().descending())))
                    .toList();
        } catch (TenonException e) {
            throw new SettingException(attribute, e.getMessage());
        }
    }

    /** The position of a field on an input. The name may start with that port's number or record name and a dot. */
    public static int field(Schema schema, String name, int port) {
        int field = schema.indexOf(name);
        for (String qualifier : List.of(port + ".", schema.name() + ".")) {
            field = field < 0 && name.startsWith(qualifier)
                    ? schema.indexOf(name.substring(qualifier.length()))
                    : field;
        }
        if (field < 0) {
            throw new TenonException(
                    "input " + port + " has no field " + Values.quoted(name) + Names.didYouMean(name, schema.names()));
        }
        return field;
    }
}
