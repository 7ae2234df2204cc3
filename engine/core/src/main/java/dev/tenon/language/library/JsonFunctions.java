package dev.tenon.language.library;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes values out of JSON text by a pointer. Where the pointer leads nowhere, or to a null, the value is null. */
public final class JsonFunctions {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** So that 1e999999999 cannot fill the memory with zeros. */
    private static final int LARGEST_EXPONENT = 1_000;

    private JsonFunctions() {}

    public static @Nullable String jsonText(String json, String pointer) {
        return text(at(json, pointer));
    }

    public static @Nullable BigDecimal jsonNumber(String json, String pointer) {
        JsonNode value = expect(json, pointer, JsonNode::isNumber, "a number");
        BigDecimal number = value == null ? null : value.decimalValue();
        if (number != null && Math.abs((long) number.scale()) > LARGEST_EXPONENT) {
            throw new TenonException("the number " + number + " has more than " + LARGEST_EXPONENT + " digits");
        }
        return number == null || number.scale() >= 0 ? number : number.setScale(0);
    }

    public static @Nullable Boolean jsonBoolean(String json, String pointer) {
        JsonNode value = expect(json, pointer, JsonNode::isBoolean, "true or false");
        return value == null ? null : value.booleanValue();
    }

    public static @Nullable List<@Nullable String> jsonList(String json, String pointer) {
        JsonNode list = expect(json, pointer, JsonNode::isArray, "a list");
        if (list == null) {
            return null;
        }
        List<@Nullable String> elements = new ArrayList<>();
        list.forEach(element -> elements.add(text(element)));
        return elements;
    }

    private static @Nullable String text(JsonNode value) {
        return isAbsent(value) ? null : value.isTextual() ? value.textValue() : value.toString();
    }

    private static @Nullable JsonNode expect(String json, String pointer, Predicate<JsonNode> fits, String kind) {
        JsonNode value = at(json, pointer);
        if (!isAbsent(value) && !fits.test(value)) {
            throw new TenonException("the JSON value at " + Values.quoted(pointer) + " is not " + kind + ": "
                    + Values.quoted(value.toString()) + "; jsonText reads any value");
        }
        return isAbsent(value) ? null : value;
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isNull() || value.isMissingNode();
    }

    private static JsonNode at(String json, String pointer) {
        try {
            return JSON.readTree(json).at(pointer.isEmpty() || pointer.startsWith("/") ? pointer : "/" + pointer);
        } catch (JsonProcessingException e) {
            throw new TenonException(Values.quoted(json) + " is not JSON: " + e.getOriginalMessage(), e);
        }
    }
}
