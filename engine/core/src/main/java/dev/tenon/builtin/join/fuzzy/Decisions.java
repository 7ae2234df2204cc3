package dev.tenon.builtin.join.fuzzy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.builtin.csv.CsvTexts;
import dev.tenon.component.Review.Decision;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pairs of keys that a user has accepted or rejected, and their CSV file. A row has the decision, the master's key and
 * the lookup's key. Further columns, such as a remark, are kept.
 */
final class Decisions {
    private static final String DECISION = "decision";

    private final List<String> masterFields;
    private final List<String> lookupFields;
    private List<String> header;
    private final List<List<String>> rows = new ArrayList<>();
    private final Map<List<String>, Map<List<String>, Decision>> byMaster = new LinkedHashMap<>();

    /** None yet, for keys with these fields. */
    Decisions(List<String> masterFields, List<String> lookupFields) {
        this.masterFields = masterFields;
        this.lookupFields = lookupFields;
        this.header = Stream.of(
                        Stream.of(DECISION),
                        masterFields.stream().map(name -> "master " + name),
                        lookupFields.stream().map(name -> "lookup " + name))
                .flatMap(names -> names)
                .toList();
    }

    /** Adds those of a file. Columns go by their place, so a field may be renamed. Of two rows for one pair, the later counts. */
    Decisions read(Path file) {
        try (CsvTexts csv = new CsvTexts(file, UTF_8)) {
            if (!fits(csv.names())) {
                throw new TenonException(file + ": these decisions are for another key. The columns must start with "
                        + String.join(", ", header) + ", but are " + String.join(", ", csv.names()));
            }
            header = csv.names();
            for (Batch batch = csv.next(); batch != null; batch = csv.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    take(cells(batch, row), file);
                }
            }
        }
        return this;
    }

    /** Changes one decision in a file, which is made if there is none. An accepted partner replaces an earlier one. */
    void record(Path file, List<String> master, List<String> lookup, Decision decision) {
        if (Files.exists(file)) {
            read(file);
        }
        rows.removeIf(row -> masterOf(row).equals(master)
                && (lookupOf(row).equals(lookup)
                        || (decision == Decision.ACCEPT && decisionOf(row) == Decision.ACCEPT)));
        if (decision != Decision.NONE) {
            List<String> row = new ArrayList<>(List.of(decision.name().toLowerCase(Locale.ROOT)));
            row.addAll(master);
            row.addAll(lookup);
            header.stream().skip(row.size()).forEach(further -> row.add(""));
            rows.add(row);
        }
        Schema schema = Schema.of(
                "Decisions",
                header.stream().map(name -> Field.of(name, FieldType.STRING)).toList());
        BatchBuilder all = new BatchBuilder(schema);
        rows.forEach(row -> all.addValues(
                row.stream().map(cell -> cell.isEmpty() ? null : cell).toArray()));
        CsvFormatter formatter = new CsvFormatter(schema, ",");
        // With a byte order mark, Excel reads the file as UTF-8.
        StagedFile.replace(file, '\uFEFF' + formatter.header() + UTF_8.decode(formatter.format(all.take())));
    }

    boolean isEmpty() {
        return byMaster.isEmpty();
    }

    /** By the lookup's key. */
    Map<List<String>, Decision> about(List<String> master) {
        return byMaster.getOrDefault(master, Map.of());
    }

    Optional<List<String>> accepted(List<String> master) {
        return about(master).entrySet().stream()
                .filter(pair -> pair.getValue() == Decision.ACCEPT)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The lookup's key of each accepted pair. */
    Stream<List<String>> acceptedPartners() {
        return byMaster.keySet().stream().flatMap(master -> accepted(master).stream());
    }

    private boolean fits(List<String> names) {
        return names.size() >= header.size()
                && names.get(0).equalsIgnoreCase(DECISION)
                && IntStream.range(1, names.size())
                        .allMatch(column -> sideOf(names.get(column))
                                .equals(column < header.size() ? sideOf(header.get(column)) : ""));
    }

    private static String sideOf(String column) {
        return column.matches("(?s)(master|lookup) .*") ? column.substring(0, column.indexOf(' ')) : "";
    }

    private void take(List<String> row, Path file) {
        rows.add(row);
        Decision decision = decisionOf(row);
        String place = file + ", decision " + rows.size() + ": ";
        if (decision == Decision.NONE) {
            if (!row.get(0).isBlank()) {
                throw new TenonException(place + Values.quoted(row.get(0)) + " is neither accept nor reject");
            }
            return;
        }
        if (decision == Decision.ACCEPT
                && !accepted(masterOf(row)).orElse(lookupOf(row)).equals(lookupOf(row))) {
            throw new TenonException(place + "the master " + masterOf(row) + " has two accepted partners; remove one");
        }
        byMaster.computeIfAbsent(masterOf(row), first -> new LinkedHashMap<>()).put(lookupOf(row), decision);
    }

    private static Decision decisionOf(List<String> row) {
        return switch (row.get(0).strip().toLowerCase(Locale.ROOT)) {
            case "accept" -> Decision.ACCEPT;
            case "reject" -> Decision.REJECT;
            default -> Decision.NONE;
        };
    }

    private List<String> masterOf(List<String> row) {
        return row.subList(1, 1 + masterFields.size());
    }

    private List<String> lookupOf(List<String> row) {
        return row.subList(1 + masterFields.size(), 1 + masterFields.size() + lookupFields.size());
    }

    private static List<String> cells(Batch batch, int row) {
        return IntStream.range(0, batch.width())
                .mapToObj(field -> ((BytesColumn) batch.column(field)).text(row))
                .toList();
    }
}
