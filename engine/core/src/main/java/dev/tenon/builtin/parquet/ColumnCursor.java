package dev.tenon.builtin.parquet;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads one column chunk from start to end. An entry is a value or a null; in a flat column, each is a row. */
final class ColumnCursor implements FieldCursor {
    /** A data page. A decoder of levels is null where the column has no such levels. */
    private record DataPage(
            @Nullable RunDecoder repetitions,
            @Nullable RunDecoder definitions,
            Encoding encoding,
            PageBytes values,
            int entries) {}

    private final SchemaNode leaf;
    private final ColumnType type;
    private final Pages pages;
    private final long averageBytes;
    private long left;
    private int leftInPage;
    private @Nullable Column dictionary;
    private boolean dictionaryIsConverted;
    private @Nullable DataPage page;
    private @Nullable ValueDecoder values;
    private int[] repetitions = {};
    private int[] definitions = {};

    ColumnCursor(ParquetFile file, RowGroup group, SchemaNode leaf, ColumnType type, PageBuffers buffers) {
        ColumnMetaData chunk = group.getColumns().get(leaf.column()).getMeta_data();
        this.leaf = leaf;
        this.type = type;
        this.pages = new Pages(file, chunk, leaf.column(), buffers);
        this.left = chunk.getNum_values();
        this.averageBytes =
                Math.max(0, Math.min(Pages.LARGEST, chunk.getTotal_uncompressed_size() / group.getNum_rows()));
    }

    @Override
    public Field field() {
        return type.field();
    }

    /** The entries that are still to be read. */
    long left() {
        return left;
    }

    /** A level of an entry of the last read. Only for a column that is not flat. */
    int repetition(int entry) {
        return repetitions[entry];
    }

    /** See {@link #repetition}. */
    int definition(int entry) {
        return definitions[entry];
    }

    @Override
    public long bytesPerRow() throws IOException {
        if (leftInPage == 0 && left > 0) {
            nextDataPage();
        }
        return Long.BYTES + Math.max(averageBytes, dictionary instanceof BytesColumn texts ? texts.longest() : 0);
    }

    @Override
    public Column read(int count) throws IOException {
        if (definitions.length < count) {
            definitions = new int[count];
            repetitions = new int[leaf.isFlat() ? 0 : count];
        }
        List<Batch> parts = new ArrayList<>();
        for (int at = 0; at < count; ) {
            if (leftInPage == 0) {
                nextDataPage();
            }
            int size = Math.min(leftInPage, count - at);
            try {
                parts.add(new Batch(size, readInPage(requireNonNull(page), at, size)));
            } catch (BadCell bad) {
                throw bad.rowsLater(at);
            }
            leftInPage -= size;
            left -= size;
            at += size;
        }
        return Batch.concat(parts).column(0);
    }

    private Column readInPage(DataPage from, int at, int count) {
        if (from.repetitions != null) {
            from.repetitions.read(repetitions, at, at + count);
        }
        if (from.definitions == null || (leaf.isFlat() && from.definitions.skipIfAll(leaf.definition(), count))) {
            return converted(from, readValues(from, count));
        }
        from.definitions.read(definitions, at, at + count);
        int[] sources = new int[count];
        int present = 0;
        for (int i = 0; i < count; i++) {
            int level = definitions[at + i];
            if (level > leaf.definition()) {
                throw Unreadable.damaged("a page has a level that the schema lacks");
            }
            sources[i] = level == leaf.definition() ? present++ : -1;
        }
        if (present == 0) {
            return Column.ofNulls(type.field(), count);
        }
        Column stored = readValues(from, present);
        return converted(from, present == count ? stored : stored.gather(sources, count));
    }

    private Column converted(DataPage from, Column stored) {
        return dictionaryIsConverted && usesDictionary(from)
                ? stored
                : type.conversion().apply(stored);
    }

    private static boolean usesDictionary(DataPage page) {
        return page.encoding == Encoding.RLE_DICTIONARY || page.encoding == Encoding.PLAIN_DICTIONARY;
    }

    /** The decoder is made for the first value, since a page of nulls may lack even the header of its encoding. */
    private Column readValues(DataPage from, int count) {
        if (values == null) {
            if (!usesDictionary(from)) {
                values = ValueDecoder.of(from.encoding, leaf.element(), from.values, from.entries);
            } else if (dictionary != null) {
                values = ValueDecoder.lookingUp(dictionary, from.values);
            } else {
                throw Unreadable.damaged("a page refers to a dictionary that is missing");
            }
        }
        return values.read(count);
    }

    private void nextDataPage() throws IOException {
        values = null;
        while (leftInPage == 0) {
            Pages.Page next = pages.next();
            PageHeader header = next.header();
            if (header.getType() == PageType.DATA_PAGE && header.isSetData_page_header()) {
                start(header.getData_page_header(), next.bytes());
            } else if (header.getType() == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
                start(header.getData_page_header_v2(), next.bytes());
            } else if (header.getType() == PageType.DICTIONARY_PAGE
                    && header.isSetDictionary_page_header()
                    && dictionary == null) {
                readDictionary(header.getDictionary_page_header().getNum_values(), next.bytes());
            } else if (header.getType() != PageType.INDEX_PAGE) {
                throw Unreadable.damaged("a page is not of the kind that is due");
            }
        }
        if (leftInPage < 0 || leftInPage > left) {
            throw Unreadable.damaged("the pages have more values than their column");
        }
    }

    private void readDictionary(int size, PageBytes bytes) {
        if (size < 0 || size > bytes.remaining() + 1) {
            throw Unreadable.damaged("a dictionary has a wrong size");
        }
        Column stored = new PlainDecoder(leaf.element(), bytes).read(size);
        try {
            // A conversion may change its input, so it gets a copy.
            dictionary = type.conversion().apply(stored.slice(0, size));
            dictionaryIsConverted = true;
        } catch (BadCell bad) {
            // Converting row by row instead finds the row for the message.
            dictionary = stored;
        }
    }

    private void start(DataPageHeader header, PageBytes bytes) {
        leftInPage = header.getNum_values();
        RunDecoder repeated = levels(bytes, leaf.repetition(), header.getRepetition_level_encoding());
        RunDecoder defined = levels(bytes, leaf.definition(), header.getDefinition_level_encoding());
        page = new DataPage(repeated, defined, header.getEncoding(), bytes, leftInPage);
    }

    private void start(DataPageHeaderV2 header, PageBytes bytes) {
        leftInPage = header.getNum_values();
        RunDecoder repeated = runs(bytes.part(header.getRepetition_levels_byte_length()), leaf.repetition());
        RunDecoder defined = runs(bytes.part(header.getDefinition_levels_byte_length()), leaf.definition());
        page = new DataPage(repeated, defined, header.getEncoding(), bytes, leftInPage);
    }

    private @Nullable RunDecoder levels(PageBytes bytes, int highest, Encoding encoding) {
        if (highest == 0) {
            return null;
        }
        return switch (encoding) {
            case RLE -> runs(bytes.part(bytes.fixed(Integer.BYTES)), highest);
            case BIT_PACKED -> runs(LibraryDecoder.oldLevelsAsRuns(bytes, highest, leftInPage), highest);
            default -> throw Unreadable.damaged("the encoding " + encoding + " does not suit levels");
        };
    }

    private static @Nullable RunDecoder runs(PageBytes bytes, int highest) {
        return highest == 0 ? null : new RunDecoder(bytes, RunDecoder.width(highest));
    }
}
