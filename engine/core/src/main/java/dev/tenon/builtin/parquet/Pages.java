package dev.tenon.builtin.parquet;

import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, one at a time, checked and unpacked. */
final class Pages {
    /** The most bytes of a page, and of the JSON text of one value. */
    static final int LARGEST = 256 << 20;

    /** Up to here a page is not compared with the size of its chunk, which some writers state too low. */
    private static final int UNSUSPICIOUS = 1 << 20;

    /** A page, whose bytes last until the next is read. */
    record Page(PageHeader header, PageBytes bytes) {}

    private final ParquetFile file;
    private final ColumnMetaData chunk;
    private final int column;
    private final PageBuffers buffers;

    /** No page starts from here on. The last may reach past it, since early writers stated too small a size. */
    private final long end;

    private long position;

    Pages(ParquetFile file, ColumnMetaData chunk, int column, PageBuffers buffers) {
        this.file = file;
        this.chunk = chunk;
        this.column = column;
        this.buffers = buffers;
        long dictionary = chunk.getDictionary_page_offset();
        this.position =
                dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        this.end = position + chunk.getTotal_compressed_size();
    }

    static Unreadable tooLarge(String what) {
        return new Unreadable(what + " takes more than " + (LARGEST >> 20) + " MB, which is the most that Tenon reads");
    }

    Page next() throws IOException {
        if (position < ParquetFile.MAGIC.length() || position >= Math.min(end, file.dataEnd())) {
            throw Unreadable.damaged("a page lies outside its column");
        }
        PageHeader header = new PageHeader();
        long start = Thrift.read(header, "the header of a page", file.bytes(), position, file.dataEnd());
        int stored = header.getCompressed_page_size();
        int size = header.getUncompressed_page_size();
        if (stored < 0
                || stored > file.dataEnd() - start
                || size < 0
                || size > Math.max(UNSUSPICIOUS, chunk.getTotal_uncompressed_size())) {
            throw Unreadable.damaged("a page has a wrong size");
        }
        if (Math.max(stored, size) > LARGEST) {
            throw tooLarge("a page");
        }
        position = start + stored;
        DataPageHeaderV2 second = header.getData_page_header_v2();
        boolean packed =
                chunk.getCodec() != CompressionCodec.UNCOMPRESSED && (second == null || second.isIs_compressed());
        byte[] array = packed ? buffers.packed(stored) : buffers.unpacked(column, stored);
        file.bytes().read(start, array, stored);
        if (header.isSetCrc() && header.getCrc() != checksum(array, stored)) {
            throw Unreadable.damaged("a page does not match its checksum");
        }
        PageBytes bytes = new PageBytes(array, 0, stored);
        return new Page(header, packed ? unpack(bytes, size, second) : bytes);
    }

    static int checksum(byte[] bytes, int length) {
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, length);
        return (int) sum.getValue();
    }

    /** In the second version of data pages the levels come first and are not compressed. */
    private PageBytes unpack(PageBytes packed, int size, @Nullable DataPageHeaderV2 second) {
        long levels = second == null
                ? 0
                : (long) second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        if (levels > size) {
            throw Unreadable.damaged("a page has a wrong size");
        }
        byte[] array = buffers.unpacked(column, size);
        System.arraycopy(packed.array(), packed.take(levels), array, 0, (int) levels);
        buffers.decompression().unpack(chunk.getCodec(), packed, array, (int) levels, size - (int) levels);
        return new PageBytes(array, 0, size);
    }
}
