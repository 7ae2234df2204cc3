package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.EarlierText;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the order of the columns in a CSV file that is appended to. */
final class EarlierColumns {
    /** How many records at the top of the file are looked at, since titles may stand above the header. */
    private static final int SEARCHED_ROWS = 50;

    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

    private EarlierColumns() {}

    /**
     * For each of the file's columns, the field that goes there.
     *
     * @param header whether the writer expects a header; without that, rows of any length may follow each other
     */
    static int[] order(EarlierText earlier, List<String> fields, String delimiter, boolean header) {
        String start = earlier.start();
        Optional<FieldPairing> evident = FieldPairing.ofHeader(pairings(start, fields, delimiter), false);
        for (String other : evident.isEmpty() && fields.size() > 1 ? USUAL_SEPARATORS : List.<String>of()) {
            if (FieldPairing.ofHeader(pairings(start, fields, other), false).isPresent()) {
                throw earlier.refusal("its header has " + Values.quoted(other) + " between the names, not "
                        + Values.quoted(delimiter) + "; set fieldDelimiter");
            }
        }
        Optional<FieldPairing> found = !header
                ? evident
                : FieldPairing.ofHeader(pairings(start, fields, delimiter), true)
                        .or(() -> pairings(start, fields, delimiter)
                                .filter(FieldPairing::isSameSize)
                                .findFirst())
                        .or(() -> pairings(start, fields, delimiter).findFirst());
        try {
            return found.map(pairing -> pairing.sources("the input", "the file"))
                    .orElseGet(() -> IntStream.range(0, fields.size()).toArray());
        } catch (TenonException e) {
            throw earlier.refusal(e.getMessage() + ". A MAP before the writer can arrange the fields");
        }
    }

    private static Stream<FieldPairing> pairings(String text, List<String> fields, String delimiter) {
        return records(text, delimiter).stream().map(record -> FieldPairing.of(fields, record));
    }

    /** The first records that are not blank, with their cells trimmed. */
    private static List<List<String>> records(String text, String delimiter) {
        List<List<String>> records = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        for (int at = 0; at <= text.length() && records.size() < SEARCHED_ROWS; ) {
            StringBuilder cell = new StringBuilder();
            at = text.startsWith("\"", at) ? readQuoted(text, at + 1, cell) : at;
            for (; at < text.length() && !text.startsWith(delimiter, at) && "\r\n".indexOf(text.charAt(at)) < 0; at++) {
                cell.append(text.charAt(at));
            }
            cells.add(cell.toString().strip());
            if (text.startsWith(delimiter, at)) {
                at += delimiter.length();
            } else {
                if (!cells.equals(List.of(""))) {
                    records.add(cells);
                }
                cells = new ArrayList<>();
                at++;
            }
        }
        return records;
    }

    /** Gives the position after the closing quote. */
    private static int readQuoted(String text, int from, StringBuilder cell) {
        for (int at = from; at < text.length(); at++) {
            if (text.charAt(at) == '"' && !text.startsWith("\"", ++at)) {
                return at;
            }
            cell.append(text.charAt(at));
        }
        return text.length();
    }
}
