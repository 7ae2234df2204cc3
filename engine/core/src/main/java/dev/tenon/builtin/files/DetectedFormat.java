package dev.tenon.builtin.files;

import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a reader detected in one file because no setting stated it. The report lists it under {@code taken}, and the
 * reader's form shows it.
 *
 * @param sheet empty unless the file is a workbook
 * @param headerLine from 1; 0 if there is no header
 * @param rowsPassedOver the lines above the header
 * @param separator empty if the format has none, or the file has one column
 * @param notations such as {@code decimal comma} or {@code day first}, by the name of the field
 */
public record DetectedFormat(
        String file,
        String sheet,
        long headerLine,
        long rowsPassedOver,
        String separator,
        Map<String, String> notations) {
    private static final Map<String, String> SPOKEN =
            Map.of(",", "comma", ";", "semicolon", "\t", "tab", "|", "bar", " ", "space");

    public static String spoken(String separator) {
        return SPOKEN.getOrDefault(separator, Values.quoted(separator));
    }

    DetectedFormat with(Map<String, String> notationsTaken) {
        return new DetectedFormat(file, sheet, headerLine, rowsPassedOver, separator, notationsTaken);
    }

    /** With the notations that another member found in its share of the same file. */
    DetectedFormat plus(DetectedFormat other) {
        Map<String, String> both = new LinkedHashMap<>(notations);
        other.notations.forEach(both::putIfAbsent);
        return with(both);
    }

    /** Short statements, in the order of the file. */
    public List<String> inWords() {
        List<String> words = new ArrayList<>();
        if (!sheet.isEmpty()) {
            words.add("sheet " + Values.quoted(sheet));
        }
        if (headerLine > 0) {
            words.add("header in line " + headerLine);
        }
        if (rowsPassedOver > 0) {
            words.add(rowsPassedOver + (rowsPassedOver == 1 ? " line" : " lines") + " passed over");
        }
        if (!separator.isEmpty()) {
            words.add("separator " + spoken(separator));
        }
        Map<String, List<String>> fields = new LinkedHashMap<>();
        notations.forEach((field, notation) ->
                fields.computeIfAbsent(notation, first -> new ArrayList<>()).add(field));
        fields.forEach((notation, names) -> words.add(
                notation + " in " + (names.size() > 3 ? names.size() + " fields" : String.join(", ", names))));
        return words;
    }
}
