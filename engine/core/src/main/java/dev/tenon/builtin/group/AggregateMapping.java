package dev.tenon.builtin.group;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.KeyText;
import dev.tenon.component.SettingException;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a mapping such as {@code $city:=$city;$orders:=count();$total:=sum($amount)}. */
final class AggregateMapping {
    static final Attribute ATTRIBUTE = Attribute.of(
                    "mapping",
                    "Mapping",
                    Attribute.Kind.MAPPING,
                    "Items such as $city:=$city;$orders:=count();$total:=sum($amount). Functions: count, countnonnull, countunique, sum, avg, min, max,"
                            + " first, last, firstnonnull, lastnonnull, median, modus, stddev.")
            .required();

    private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"";
    private static final String NAME = "(?:" + QUOTED + "|[^\";:=()])";
    private static final Pattern ITEM = Pattern.compile(
            "\\G[\\s;]*+(" + NAME + "++):?=\\s*+(?:(\\w++)\\s*+\\((" + NAME + "*+)\\)\\s*+|(" + NAME + "++))(?:;|$)");

    /** The input field of a function's argument. See {@link Measure} for {@code marker}. */
    record Source(int field, int marker) {}

    /** Finds arguments in the aggregation's input. */
    @FunctionalInterface
    interface Resolver {
        /** @param name empty for {@code count()} */
        Source find(String name, boolean isKey);
    }

    private AggregateMapping() {}

    /** The measures in the order of the output's fields: those of the metadata on output 0, else of the mapping. */
    static List<Measure> parse(Binder binder, Schema input, Resolver resolver) {
        String text = binder.settings().text(ATTRIBUTE);
        try {
            Map<String, Measure> measures = new LinkedHashMap<>();
            Matcher item = ITEM.matcher(text);
            int end = 0;
            for (; item.find(); end = item.end()) {
                Measure measure = measure(item, input, resolver);
                if (measures.put(measure.output().name(), measure) != null) {
                    throw new TenonException(Values.quoted(measure.output().name()) + " is assigned twice");
                }
            }
            if (measures.isEmpty() || !text.substring(end).replace(';', ' ').isBlank()) {
                throw new TenonException(Values.quoted(text.substring(end).strip())
                        + " does not start with an item such as $total:=sum($amount)");
            }
            return binder.declaredOutput(0)
                    .map(declared -> into(declared, measures.values()))
                    .orElseGet(() -> List.copyOf(measures.values()));
        } catch (TenonException e) {
            throw new SettingException(ATTRIBUTE, e);
        }
    }

    /** Reads one function of a field, such as {@code sum($amount)}. Its result is named by that text. */
    static Measure function(String text, Schema input, Resolver resolver) {
        Matcher item = ITEM.matcher(KeyText.reference(text) + ":=" + text);
        if (!item.matches() || item.group(2) == null) {
            throw new TenonException(
                    Values.quoted(text) + " is not one function of a field, such as sum($amount) or count()");
        }
        return measure(item, input, resolver);
    }

    private static Measure measure(Matcher item, Schema input, Resolver resolver) {
        String output = name(item.group(1));
        String value = requireNonNullElse(item.group(4), "").strip();
        if (value.startsWith("\"")) {
            return new Measure(Field.of(output, FieldType.STRING), null, 0, -1, name(value));
        }
        if (value.matches("-?\\d+(\\.\\d+)?")) {
            return new Measure(Field.anyDecimal(output), null, 0, -1, new BigDecimal(value));
        }
        if (!value.isEmpty()) {
            int field = resolver.find(name(value), true).field;
            return new Measure(input.field(field).withName(output), AggregateFunction.FIRST, field, -1, null);
        }
        List<String> labels = Arrays.stream(AggregateFunction.values())
                .map(AggregateFunction::label)
                .toList();
        int known = labels.indexOf(item.group(2).toLowerCase(Locale.ROOT));
        if (known < 0) {
            throw new TenonException("there is no function " + item.group(2) + Names.didYouMean(item.group(2), labels));
        }
        String argument = name(item.group(3));
        boolean rows = argument.isEmpty() || argument.endsWith("*");
        AggregateFunction function = known == 0 && !rows
                ? AggregateFunction.COUNTNONNULL
                : AggregateFunction.valueOf(labels.get(known).toUpperCase(Locale.ROOT));
        if (rows && function != AggregateFunction.COUNT) {
            throw new TenonException(function.label() + " needs a field");
        }
        Source source = resolver.find(argument.equals("*") ? "" : argument, false);
        Field field = input.field(source.field);
        if (function.needsNumbers() || function == AggregateFunction.MIN || function == AggregateFunction.MAX) {
            Doubt.requireOrder(field, function.label());
        } else if (function == AggregateFunction.COUNTUNIQUE || function == AggregateFunction.MODUS) {
            Doubt.requireKey(field);
        }
        if (function.needsNumbers() && Inferred.NO_VALUES.marks(field)) {
            field = Field.anyDecimal(field.name());
        }
        if (function.needsNumbers() && !field.type().isNumeric()) {
            throw new TenonException(function.label() + " needs numbers, but " + Values.quoted(field.name()) + " is a "
                    + field.typeName());
        }
        return new Measure(function.result(output, field), function, source.field, source.marker, null);
    }

    private static String name(String written) {
        return KeyText.parse(written).stream()
                .flatMap(List::stream)
                .findFirst()
                .map(item -> item.left().name())
                .orElse("");
    }

    private static List<Measure> into(Schema declared, Collection<Measure> measures) {
        List<Measure> placed = new ArrayList<>(declared.fields().stream()
                .map(field -> new Measure(field, null, 0, -1, null))
                .toList());
        for (Measure measure : measures) {
            int index = declared.indexOf(measure.output().name());
            if (index < 0) {
                throw new TenonException("output 0 has no field "
                        + Values.quoted(measure.output().name())
                        + Names.didYouMean(measure.output().name(), declared.names()));
            }
            Field target = declared.field(index);
            if (measure.function() != null
                    && target.type() != FieldType.STRING
                    && !KeyCodec.areComparable(target, measure.output())) {
                throw new TenonException(Values.quoted(target.name()) + " is a " + target.typeName() + ", but gets a "
                        + measure.output().typeName());
            }
            placed.set(
                    index,
                    new Measure(target, measure.function(), measure.field(), measure.marker(), measure.constant()));
        }
        return placed;
    }
}
