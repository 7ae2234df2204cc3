package dev.tenon.language.library;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.machine.Row;
import dev.tenon.language.machine.Texts;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Conversions to and from JSON and XML. */
public final class MarkupFunctions {
    private static final String CONTENT = "content";
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private MarkupFunctions() {}

    public static String stringify(@Nullable Object value) {
        return tree(value).toString();
    }

    public static String json2xml(String json) {
        try {
            StringBuilder xml = new StringBuilder();
            writeContent(JSON.readTree(json), xml);
            return xml.toString();
        } catch (JsonProcessingException e) {
            throw new TenonException(Values.quoted(json) + " is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    public static String xml2json(String xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        try {
            // The wrapper allows several elements at the top, as json2xml writes them.
            XMLStreamReader reader = factory.createXMLStreamReader(
                    new StringReader("<all>" + xml.replaceFirst("^\\s*<\\?xml[^>]*>", "") + "</all>"));
            reader.nextTag();
            return element(reader).toString();
        } catch (XMLStreamException e) {
            throw new TenonException(Values.quoted(xml) + " is not XML", e);
        }
    }

    private static JsonNode tree(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = JSON.createObjectNode();
            map.forEach((key, element) -> object.set(Texts.of(key, false), tree(element)));
            return object;
        }
        if (value instanceof Collection<?> elements) {
            return JSON.createArrayNode()
                    .addAll(elements.stream().map(MarkupFunctions::tree).toList());
        }
        if (value instanceof Row row) {
            return tree(row.byName());
        }
        if (value instanceof BigDecimal decimal) {
            return JsonNodeFactory.instance.rawValueNode(
                    new com.fasterxml.jackson.databind.util.RawValue(decimal.toPlainString()));
        }
        return value == null
                ? JSON.nullNode()
                : JSON.valueToTree(value instanceof Number || value instanceof Boolean ? value : Values.text(value));
    }

    private static void writeContent(JsonNode node, StringBuilder xml) {
        if (node.isValueNode()) {
            xml.append(node.asText()
                    .replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;"));
        } else if (node.isArray()) {
            writeElement("array", node, xml);
        }
        node.properties().forEach(property -> writeElement(property.getKey(), property.getValue(), xml));
    }

    private static void writeElement(String name, JsonNode value, StringBuilder xml) {
        for (JsonNode each : value.isArray() ? value : List.of(value)) {
            if (name.equals(CONTENT)) {
                writeContent(each, xml);
            } else if (each.isTextual() && each.asText().isEmpty()) {
                xml.append('<').append(name).append("/>");
            } else {
                writeContent(each, xml.append('<').append(name).append('>'));
                xml.append("</").append(name).append('>');
            }
        }
    }

    private static JsonNode element(XMLStreamReader reader) throws XMLStreamException {
        ObjectNode object = JSON.createObjectNode();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            add(object, reader.getAttributeLocalName(i), scalar(reader.getAttributeValue(i)));
        }
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                add(object, reader.getLocalName(), element(reader));
            } else if (reader.isCharacters() && !reader.getText().isBlank()) {
                add(object, CONTENT, scalar(reader.getText().strip()));
            }
        }
        return object.isEmpty() ? scalar("") : object.size() == 1 && object.has(CONTENT) ? object.get(CONTENT) : object;
    }

    private static void add(ObjectNode object, String name, JsonNode value) {
        JsonNode earlier = object.get(name);
        if (earlier instanceof ArrayNode array) {
            array.add(value);
        } else {
            object.set(
                    name,
                    earlier == null
                            ? value
                            : JSON.createArrayNode().add(earlier).add(value));
        }
    }

    private static JsonNode scalar(String text) {
        if (text.equals("true") || text.equals("false")) {
            return tree(Boolean.valueOf(text));
        }
        return tree(text.matches("-?(0|[1-9]\\d{0,17})(\\.\\d{1,18})?") ? new BigDecimal(text) : text);
    }
}
