package dev.tenon.builtin.parquet;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks pages. One thread at a time uses it. */
final class Decompression {
    /** What precedes each block in Hadoop's LZ4 format: its sizes before and after compression. */
    private static final int HADOOP_HEADER = 8;

    private @Nullable ZstdDecompressor zstd;

    /** Unpacks all of {@code packed} into exactly {@code size} bytes at {@code at}. */
    void unpack(CompressionCodec codec, PageBytes packed, byte[] target, int at, int size) {
        if (size == 0) {
            return;
        }
        byte[] source = packed.array();
        int length = packed.remaining();
        int from = packed.take(length);
        int unpacked;
        try {
            unpacked = switch (codec) {
                case SNAPPY -> new SnappyDecompressor().decompress(source, from, length, target, at, size);
                case ZSTD -> zstd().decompress(source, from, length, target, at, size);
                case LZ4_RAW -> new Lz4Decompressor().decompress(source, from, length, target, at, size);
                case LZ4 -> oldLz4(source, from, length, target, at, size);
                case GZIP ->
                    drain(
                            new GZIPInputStream(new ByteArrayInputStream(source, from, length), length + 1),
                            target,
                            at,
                            size);
                case BROTLI ->
                    drain(new BrotliInputStream(new ByteArrayInputStream(source, from, length)), target, at, size);
                default -> throw new Unreadable("it is compressed with " + codec + ", which Tenon does not read");
            };
        } catch (Unreadable e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            unpacked = -1;
        }
        if (unpacked != size) {
            throw Unreadable.damaged("a page cannot be unpacked");
        }
    }

    private ZstdDecompressor zstd() {
        zstd = zstd == null ? new ZstdDecompressor() : zstd;
        return zstd;
    }

    private static int drain(InputStream stream, byte[] target, int at, int size) throws IOException {
        try (stream) {
            int count = stream.readNBytes(target, at, size);
            return stream.read() < 0 ? count : -1;
        }
    }

    /** Writers disagreed on this codec: some wrote Hadoop's series of blocks, and others one bare block. */
    private static int oldLz4(byte[] source, int from, int packedSize, byte[] target, int at, int size) {
        ByteBuffer packed = ByteBuffer.wrap(source, from, packedSize);
        Lz4Decompressor lz4 = new Lz4Decompressor();
        long next = packed.position();
        long total = 0;
        while (next + HADOOP_HEADER <= packed.limit()) {
            total += Integer.toUnsignedLong(packed.getInt((int) next));
            next += HADOOP_HEADER + Integer.toUnsignedLong(packed.getInt((int) next + Integer.BYTES));
        }
        if (next != packed.limit() || total != size) {
            return lz4.decompress(source, from, packedSize, target, at, size);
        }
        int unpacked = 0;
        while (packed.hasRemaining()) {
            int blockSize = packed.getInt();
            int length = packed.getInt();
            unpacked += lz4.decompress(source, packed.position(), length, target, at + unpacked, blockSize);
            packed.position(packed.position() + length);
        }
        return unpacked;
    }
}
