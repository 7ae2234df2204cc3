package dev.tenon.component.text;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.KeyText;
import dev.tenon.data.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The text of a {@link Attribute.Kind#SELECTION}, such as {@code $id;$price:=$"Unit Price"}. */
public record FieldSelection(List<Item> items) {
    /** An output field, and the input field that it is. */
    public record Item(String name, String source) {
        public static Item of(String field) {
            return new Item(field, field);
        }

        public boolean isRenamed() {
            return !name.equals(source);
        }
    }

    public FieldSelection {
        items = List.copyOf(items);
    }

    /** These fields under their own names. Its text also suits a setting of the kind {@link Attribute.Kind#FIELDS}. */
    public static FieldSelection of(List<String> fields) {
        return new FieldSelection(fields.stream().map(Item::of).toList());
    }

    /** @throws TenonException if the text is not such a list */
    public static FieldSelection parse(String text) {
        List<List<KeyText.Item>> groups = KeyText.parse(text);
        if (groups.size() > 1) {
            throw new TenonException("a name with # in it needs quotes, as in $\"Order #\"");
        }
        List<Item> items = new ArrayList<>();
        for (KeyText.Item item : groups.isEmpty() ? List.<KeyText.Item>of() : groups.get(0)) {
            KeyText.Name source = requireNonNullElse(item.right(), item.left());
            if (item.left().name().isEmpty() || source.name().isEmpty()) {
                throw new TenonException("item " + (items.size() + 1) + " needs a name on each side, as in $new:=$old");
            }
            if (item.left().descending() != null || source.descending() != null) {
                throw new TenonException("item " + (items.size() + 1)
                        + " has a sort direction; if that is part of a name, put the name in quotes");
            }
            items.add(new Item(item.left().name(), source.name()));
        }
        return new FieldSelection(items);
    }

    public String text() {
        return items.stream()
                .map(item ->
                        KeyText.reference(item.name) + (item.isRenamed() ? ":=" + KeyText.reference(item.source) : ""))
                .collect(Collectors.joining(";"));
    }
}
