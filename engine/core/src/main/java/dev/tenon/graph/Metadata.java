package dev.tenon.graph;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts between schemas and {@code Metadata} elements. */
public final class Metadata {
    private static final int MAX_DIGITS = 1_000;

    private Metadata() {}

    public static Element element(String id, Schema schema) {
        Element record = Element.named("Record")
                .withAttribute("name", schema.name())
                .withAttribute("type", "delimited")
                .withContent(schema.fields().stream().map(Metadata::element).toList());
        return Element.named("Metadata").withAttribute("id", id).plus(withAll(record, schema.properties()));
    }

    public static Element element(Field field) {
        Element element = Element.named("Field")
                .withAttribute("name", field.name())
                .withAttribute("type", field.type().toString());
        if (field.type() == FieldType.DECIMAL) {
            element = field.scale() == Field.ANY_SCALE
                    ? element.withAttribute("scale", "any")
                    : element.withAttribute("length", Integer.toString(field.length()))
                            .withAttribute("scale", Integer.toString(field.scale()));
        }
        return withAll(
                element, field.withoutProperties(Set.of(Inferred.PROPERTY)).properties());
    }

    private static Element withAll(Element element, Map<String, String> properties) {
        Element result = element;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            result = result.with(property.getKey(), property.getValue());
        }
        return result;
    }

    /** The {@code Record} of a {@code Metadata} element, from its file if it has one. */
    public static Element recordOf(Element metadata, Project project) {
        String url = metadata.setting("fileURL");
        Element holder = url.isBlank() ? metadata : SourceFiles.element(project.resolve(project.expand(url)));
        if (holder.name().equals("Record")) {
            return holder;
        }
        return holder.children("Record").stream().findFirst().orElseThrow(() -> new TenonException("it has no Record"));
    }

    /** Faults in a field are {@link GraphFormatException}s with that field's line. */
    static Schema schema(String id, Element record, Project project) {
        Map<String, String> properties = expanded(record, project);
        String name = Objects.requireNonNullElse(properties.remove("name"), id);
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Element element : record.children("Field")) {
            try {
                Field field = field(expanded(element, project));
                if (!names.add(field.name())) {
                    throw new TenonException("an earlier field has the same name");
                }
                fields.add(field);
            } catch (TenonException e) {
                throw new GraphFormatException(
                        element.line(), "field " + Values.quoted(element.setting("name")) + ": " + e.getMessage());
            }
        }
        if (fields.isEmpty()) {
            throw new TenonException("it has no fields");
        }
        return new Schema(name, fields, properties);
    }

    private static Field field(Map<String, String> properties) {
        String name = properties.remove("name");
        if (name == null || name.isEmpty()) {
            throw new TenonException("it has no name");
        }
        String typeName =
                Objects.requireNonNullElse(properties.remove("type"), "string").trim();
        FieldType type = FieldType.named(typeName)
                .orElseThrow(() -> new TenonException("unknown type " + Values.quoted(typeName)
                        + Names.didYouMean(
                                typeName,
                                Arrays.stream(FieldType.values())
                                        .map(FieldType::toString)
                                        .toList())));
        String container = properties.getOrDefault("containerType", "").strip();
        if (!container.isEmpty() && !container.equalsIgnoreCase("single")) {
            throw new TenonException("containerType=" + Values.quoted(container)
                    + " is not supported; a field holds one value, not a list or a map");
        }
        if (type != FieldType.DECIMAL) {
            return new Field(name, type, 0, 0, properties);
        }
        String lengthText = properties.remove("length");
        String scaleText = properties.remove("scale");
        if ("any".equals(scaleText)) {
            return new Field(name, type, 0, Field.ANY_SCALE, properties);
        }
        int length = digits("length", lengthText, 12, 1, MAX_DIGITS);
        return new Field(name, type, length, digits("scale", scaleText, Math.min(2, length), 0, length), properties);
    }

    private static int digits(String attribute, @Nullable String text, int fallback, int least, int most) {
        if (text == null || text.isBlank()) {
            return fallback;
        }
        int value = text.trim().matches("[0-9]{1,9}") ? Integer.parseInt(text.trim()) : -1;
        if (value < least || value > most) {
            throw new TenonException(
                    attribute + "=" + Values.quoted(text) + " must be an integer from " + least + " to " + most);
        }
        return value;
    }

    // Names, descriptions and editor hints may hold a ${...} that is no parameter.
    private static Map<String, String> expanded(Element element, Project project) {
        Map<String, String> expanded = new LinkedHashMap<>();
        element.settings().forEach((name, value) -> {
            boolean prose = name.equals("name")
                    || name.equals("label")
                    || name.equals("description")
                    || name.startsWith("preview");
            expanded.put(name, prose ? project.expandCode(value) : project.expand(value));
        });
        return expanded;
    }
}
