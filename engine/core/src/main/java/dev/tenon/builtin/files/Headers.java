package dev.tenon.builtin.files;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Spaces;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes field names of a header, and pairs its names with declared fields. */
public final class Headers {
    /** How many rows at the top of a file are looked at. */
    public static final int SEARCHED_ROWS = 200;
    /** The most columns in a table. */
    public static final int MAX_COLUMNS = 20_000;

    private Headers() {}

    public static boolean isBlank(List<String> row) {
        return extent(row) == 0;
    }

    /** The number of cells up to the last that has text. */
    public static int extent(List<String> row) {
        int extent = row.size();
        while (extent > 0 && Spaces.trim(row.get(extent - 1)).isEmpty()) {
            extent--;
        }
        return extent;
    }

    static boolean namesAll(List<String> header, Schema schema) {
        return header.size() >= schema.size() && new Index(header).namesAll(schema);
    }

    /** One name for each column of a header of several rows. A name in an upper row also covers the gap to its right. */
    public static List<String> joined(List<List<String>> rows) {
        if (rows.size() == 1) {
            return rows.get(0);
        }
        String[] above = new String[rows.size()];
        Arrays.fill(above, "");
        List<String> names = new ArrayList<>();
        for (int column = 0; column < rows.stream().mapToInt(List::size).max().orElse(0); column++) {
            Set<String> parts = new LinkedHashSet<>();
            boolean own = false;
            for (int row = 0; row < above.length; row++) {
                String cell = column < rows.get(row).size()
                        ? Spaces.trim(rows.get(row).get(column))
                        : "";
                own |= !cell.isEmpty();
                // A name in an upper row starts a new group of columns, so the rows below it stop inheriting from the
                // left.
                above[row] = own || row == above.length - 1 ? cell : above[row];
                parts.add(above[row]);
            }
            parts.remove("");
            names.add(own ? String.join(" ", parts) : "");
        }
        return names;
    }

    /** Field names for a header: trimmed, none empty and none twice. */
    public static List<String> names(List<String> header) {
        Set<String> written = header.stream().map(Spaces::trim).collect(Collectors.toSet());
        Map<String, Integer> repeats = new HashMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (String cell : header) {
            String base = Spaces.trim(cell).isEmpty() ? "field" + (names.size() + 1) : Spaces.trim(cell);
            String name = base;
            while (names.contains(name) || (written.contains(name) && !name.equals(Spaces.trim(cell)))) {
                name = base + "_" + (repeats.merge(base, 1, Integer::sum) + 1);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** The column of each field. Fails, naming the field, if the header lacks one or has it twice. */
    public static int[] columns(List<String> header, Schema schema, String place) {
        Index index = new Index(header);
        int[] columns = new int[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            String name = schema.field(i).name();
            List<Integer> found = index.find(schema.field(i));
            if (found.isEmpty()) {
                throw new TenonException(place + ": the header has no column " + Values.quoted(name) + "; it has "
                        + Values.quoted(String.join(", ", header))
                        + ". Check the field names, and the settings header, headerRows and fieldDelimiter");
            }
            if (found.size() > 1 && schema.indexOf(index.names.get(found.get(1))) < 0) {
                throw new TenonException(place + ": the header has more than one column " + Values.quoted(name));
            }
            columns[i] = found.get(0);
        }
        return columns;
    }

    /** Fails unless the header of a glob's later file has the same columns as the first file, whose fields these are. */
    public static void requireSame(List<String> header, Schema first, String place) {
        if (extent(header) > first.size()) {
            throw GlobFields.differing(
                    place + ": it has more columns than the first file; give the edge metadata to choose among them");
        }
        try {
            columns(header, first, place);
        } catch (TenonException lacking) {
            throw GlobFields.differing(lacking.getMessage());
        }
    }

    /** As {@link #columns}, but -1 for each field that the header lacks. Fails if it has none of them. */
    public static int[] columnsIfAny(List<String> header, Schema schema, String place) {
        FieldPairing pairing = FieldPairing.withMetadata(names(header), schema.fields());
        int[] columns = IntStream.range(0, schema.size()).map(pairing::namesake).toArray();
        if (Arrays.stream(columns).allMatch(column -> column < 0)) {
            throw new TenonException(place + ": the header has none of the fields " + Names.list(schema.names(), 8)
                    + "; it has " + Values.quoted(String.join(", ", header)));
        }
        return columns;
    }

    /** A header's columns by name: as written, then ignoring case, then also ignoring spaces and underscores. */
    private static final class Index {
        private final List<String> names;
        private final List<Map<String, List<Integer>>> levels =
                List.of(new HashMap<>(), new HashMap<>(), new HashMap<>());

        Index(List<String> header) {
            names = names(header);
            for (int column = 0; column < header.size(); column++) {
                for (int level = 0; level < levels.size(); level++) {
                    for (String name :
                            new LinkedHashSet<>(List.of(Spaces.trim(header.get(column)), names.get(column)))) {
                        levels.get(level)
                                .computeIfAbsent(key(name, level), key -> new ArrayList<>())
                                .add(column);
                    }
                }
            }
        }

        boolean namesAll(Schema schema) {
            return schema.fields().stream().noneMatch(field -> find(field).isEmpty());
        }

        List<Integer> find(Field field) {
            for (int level = 0; level < levels.size(); level++) {
                for (String name : List.of(field.name(), requireNonNullElse(field.property("label"), field.name()))) {
                    List<Integer> found = levels.get(level).get(key(Spaces.trim(name), level));
                    if (found != null) {
                        return found;
                    }
                }
            }
            return List.of();
        }

        private static String key(String name, int level) {
            String folded = level == 0
                    ? name
                    : Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
            return level < 2
                    ? folded
                    : folded.replace(" ", "").replace("\u00A0", "").replace("_", "");
        }
    }
}
