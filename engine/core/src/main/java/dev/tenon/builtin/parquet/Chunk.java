package dev.tenon.builtin.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** One column of a row group on its way to the file. It takes parquet-java's pages and compresses them. */
final class Chunk implements PageWriter {
    /** Longer bounds would swell the footer, and are left out. */
    private static final int LONGEST_BOUND = 256;

    private final SchemaElement column;
    private final CompressionCodec codec;
    private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final Set<org.apache.parquet.format.Encoding> encodings =
            EnumSet.noneOf(org.apache.parquet.format.Encoding.class);
    private final Statistics<?> statistics;
    private long entries;
    private long unpackedSize;

    Chunk(SchemaElement column, CompressionCodec codec) {
        this.column = column;
        this.codec = codec;
        this.statistics =
                Statistics.createStats(LibraryDecoder.descriptor(column).getPrimitiveType());
    }

    /** Writes the pages, which start at this position of the file, and returns their entry for the footer. */
    ColumnMetaData writeTo(OutputStream file, long position) throws IOException {
        dictionary.writeTo(file);
        data.writeTo(file);
        ColumnMetaData entry = new ColumnMetaData(
                        column.getType(),
                        List.copyOf(encodings),
                        List.of(column.getName()),
                        codec,
                        entries,
                        unpackedSize,
                        getMemSize(),
                        position + dictionary.size())
                .setStatistics(bounds());
        return dictionary.size() == 0 ? entry : entry.setDictionary_page_offset(position);
    }

    /**
     * The least and the greatest value, by which other programs pass over row groups. Programs disagree on where NaN
     * belongs, and the library sees a long decimal as mere bytes, so those two types get none.
     */
    private org.apache.parquet.format.Statistics bounds() {
        var bounds = new org.apache.parquet.format.Statistics().setNull_count(statistics.getNumNulls());
        boolean ordered = column.getType() != Type.DOUBLE && column.getType() != Type.FIXED_LEN_BYTE_ARRAY;
        return ordered && statistics.hasNonNullValue() && statistics.isSmallerThan(2 * LONGEST_BOUND)
                ? bounds.setMin_value(statistics.getMinBytes()).setMax_value(statistics.getMaxBytes())
                : bounds;
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) throws IOException {
        DictionaryPageHeader header = new DictionaryPageHeader(page.getDictionarySize(), used(page.getEncoding()));
        add(
                new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header),
                page.getBytes(),
                dictionary);
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int count,
            int rows,
            Statistics<?> ofPage,
            SizeStatistics sizes,
            GeospatialStatistics places,
            Encoding repetitions,
            Encoding definitions,
            Encoding values)
            throws IOException {
        writePage(bytes, count, rows, ofPage, repetitions, definitions, values);
    }

    @Override
    @SuppressWarnings("deprecation")
    public void writePage(
            BytesInput bytes,
            int count,
            Statistics<?> ofPage,
            Encoding repetitions,
            Encoding definitions,
            Encoding values)
            throws IOException {
        writePage(bytes, count, count, ofPage, repetitions, definitions, values);
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int count,
            int rows,
            Statistics<?> ofPage,
            Encoding repetitions,
            Encoding definitions,
            Encoding values)
            throws IOException {
        entries += count;
        statistics.mergeStatistics(ofPage);
        // A flat column has no repetition levels, so their encoding is only a name.
        DataPageHeader header = new DataPageHeader(count, used(values), used(definitions), used(Encoding.RLE));
        add(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header), bytes, data);
    }

    @Override
    public void writePageV2(
            int rows,
            int nulls,
            int count,
            BytesInput repetitions,
            BytesInput definitions,
            Encoding encoding,
            BytesInput values,
            Statistics<?> ofPage) {
        throw new UnsupportedOperationException("Tenon writes pages of the first version, which every program reads");
    }

    private org.apache.parquet.format.Encoding used(Encoding encoding) {
        var inFile = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(inFile);
        return inFile;
    }

    private void add(PageHeader header, BytesInput content, ByteArrayOutputStream target) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream((int) content.size());
        content.writeAllTo(page);
        byte[] packed =
                switch (codec) {
                    case SNAPPY -> packed(page.toByteArray(), new SnappyCompressor());
                    case ZSTD -> packed(page.toByteArray(), new ZstdCompressor());
                    case GZIP -> gzipped(page);
                    default -> page.toByteArray();
                };
        int start = target.size();
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(packed.length)
                .setCrc(Pages.checksum(packed, packed.length));
        Util.writePageHeader(header, target);
        unpackedSize += target.size() - start + page.size();
        target.writeBytes(packed);
    }

    private static byte[] packed(byte[] page, Compressor compressor) {
        byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
        return Arrays.copyOf(packed, compressor.compress(page, 0, page.length, packed, 0, packed.length));
    }

    private static byte[] gzipped(ByteArrayOutputStream page) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            page.writeTo(gzip);
        }
        return packed.toByteArray();
    }

    @Override
    public long getMemSize() {
        return (long) dictionary.size() + data.size();
    }

    @Override
    public long allocatedSize() {
        return getMemSize();
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + getMemSize();
    }
}
