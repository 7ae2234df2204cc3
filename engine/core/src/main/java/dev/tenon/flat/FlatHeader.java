package dev.tenon.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the first rows of a flat file with its layout, in case one of them names the fields. */
public final class FlatHeader {
    /** How many rows at the top of a file are looked at. */
    static final int SEARCHED_ROWS = 50;

    private static final String HEADER = "the header";
    private static final String METADATA = "the metadata";

    private final FlatLayout layout;
    private final List<Field> fields;
    private final List<String> rows = new ArrayList<>();

    public FlatHeader(FlatLayout layout) {
        this.layout = layout;
        this.fields = layout.slots().stream()
                .map(slot -> layout.schema().field(slot.field()))
                .toList();
    }

    /** The layout for more records after those of a file that starts with this text. */
    public static FlatLayout continuing(FlatLayout layout, String start, boolean hasHeader) throws IOException {
        FlatHeader header = new FlatHeader(layout);
        try {
            splitter(layout, start).skip(SEARCHED_ROWS, header);
        } catch (TenonException cutInAQuote) {
            // The text is only the file's start, and the rows before the quote are enough.
        }
        return header.arrange(hasHeader, true);
    }

    void add(byte[] bytes, int from, int to) {
        if (rows.size() < SEARCHED_ROWS) {
            rows.add(new String(bytes, from, to - from, UTF_8));
        }
    }

    /**
     * The layout with its fields in the order of the rows that were passed over.
     *
     * @throws TenonException if they show that values would go under the wrong names
     */
    public FlatLayout arranged() throws IOException {
        return arrange(true, false);
    }

    /**
     * The layout of a {@linkplain FlatLayout#isPlainTable plain table} that may lack some fields. The last row that was
     * passed over names those that it has.
     *
     * @throws TenonException if that row names a column that is no field
     */
    public FlatLayout named() {
        if (rows.isEmpty() || fields.size() == 1) {
            return layout;
        }
        String row = rows.get(rows.size() - 1);
        String header = layout.recordEnds().stream()
                .filter(row::endsWith)
                .findFirst()
                .map(end -> row.substring(0, row.length() - end.length()))
                .orElse(row);
        List<String> names = Arrays.stream(
                        header.split(Pattern.quote(layout.slots().get(0).ends().get(0)), -1))
                .map(FlatHeader::name)
                .toList();
        FieldPairing pairing = FieldPairing.withMetadata(names, fields);
        int[] slots = new int[names.size()];
        for (int column = 0; column < slots.length; column++) {
            int wanted = column;
            slots[column] = IntStream.range(0, fields.size())
                    .filter(slot -> pairing.namesake(slot) == wanted)
                    .findFirst()
                    .orElseThrow(() -> new TenonException(HEADER + " has the column " + Values.quoted(names.get(wanted))
                            + ", which " + METADATA + " lacks"));
        }
        return layout.withOnly(slots);
    }

    /**
     * The layout in the order of the header, if one is found. Only a writer refuses a header with another number of
     * fields; a reader checks the length of every record anyway.
     */
    private FlatLayout arrange(boolean expected, boolean refusesOtherLength) throws IOException {
        List<FieldPairing> whole = new ArrayList<>();
        for (String row : rows) {
            cells(row).ifPresent(cells -> whole.add(FieldPairing.withMetadata(cells, fields)));
        }
        FieldPairing header = FieldPairing.ofHeader(whole.stream(), expected).orElse(null);
        if (header == null || !header.namesAll()) {
            refuseOtherLayout(expected, refusesOtherLength && header == null);
        }
        return header == null ? layout : layout.inOrder(header.targets(HEADER, METADATA));
    }

    /**
     * Looks for a header that the layout cannot cut, because its columns differ in width or number. Splitting the rows
     * at spaces or delimiters still shows the names, and the file is refused if they do not fit the fields.
     */
    private void refuseOtherLayout(boolean expected, boolean refusesOtherLength) {
        FlatLayout.Slot first = layout.slots().get(0);
        boolean fixed = first.width() > 0 || first.ends().isEmpty();
        String between = fixed ? "\\s+" : Pattern.quote(first.ends().get(0));
        FieldPairing.ofHeader(
                        rows.stream()
                                .map(row -> FieldPairing.withMetadata(
                                        Arrays.stream(row.strip().split(between, -1))
                                                .map(FlatHeader::name)
                                                .toList(),
                                        fields)),
                        expected && !fixed)
                .ifPresent(header -> {
                    if (fixed && header.isSameSize() && header.movesNames()) {
                        throw new TenonException(header.describeMoves(HEADER, METADATA));
                    }
                    if (refusesOtherLength && !header.isSameSize() && (!fixed || header.namesAll())) {
                        throw new TenonException(header.describeSizes(HEADER, METADATA));
                    }
                });
    }

    private Optional<List<String>> cells(String row) throws IOException {
        try {
            FlatSplitter.Block block = splitter(layout, row).next(1);
            return block.size() == 1 && block.faults().isEmpty()
                    ? Optional.of(IntStream.range(0, fields.size())
                            .mapToObj(slot -> name(block.cells().text(slot)))
                            .toList())
                    : Optional.empty();
        } catch (TenonException unclosedQuote) {
            return Optional.empty();
        }
    }

    /** Programs often quote the names above values that they leave bare. */
    private static String name(String cell) {
        return cell.strip().replaceAll("^\"|\"$", "");
    }

    private static FlatSplitter splitter(FlatLayout layout, String text) throws IOException {
        return new FlatSplitter(
                layout,
                new ByteArrayInputStream(text.getBytes(UTF_8)),
                new FlatSplitter.Options(true, false, false, ""));
    }
}
