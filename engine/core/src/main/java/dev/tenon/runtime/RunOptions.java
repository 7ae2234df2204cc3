package dev.tenon.runtime;

import dev.tenon.data.Batch;
import java.nio.file.Path;

/** How to run. Set the options before the run starts; the defaults suit a headless run. */
public final class RunOptions {
    /** The rest of the heap is for batches on their way and for the collector. */
    private static final double HEAP_SHARE = 0.4;

    private int threads = Runtime.getRuntime().availableProcessors();
    private long memory = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE);
    private int batchRows = Batch.ROWS;
    private int sampleRows;
    private boolean explains;
    private boolean allowsPrograms;
    private String cluster = "";
    private Path tempFolder = Path.of(System.getProperty("java.io.tmpdir"));
    private RunLog log = (level, node, message) -> {};

    public RunOptions threads(int count) {
        threads = count;
        return this;
    }

    public int threads() {
        return threads;
    }

    /** The bytes that rows may take before they spill to temporary files. */
    public RunOptions memory(long bytes) {
        memory = bytes;
        return this;
    }

    public long memory() {
        return memory;
    }

    public RunOptions batchRows(int rows) {
        batchRows = rows;
        return this;
    }

    public int batchRows() {
        return batchRows;
    }

    /** How many rows of each edge to keep for {@link Run#sample}. With any, fields that no node reads are stored too. */
    public RunOptions sampleRows(int rows) {
        sampleRows = rows;
        return this;
    }

    public int sampleRows() {
        return sampleRows;
    }

    /** Whether joins also work out why rows missed and which keys multiply rows. */
    public RunOptions explains(boolean wanted) {
        explains = wanted;
        return this;
    }

    public boolean explains() {
        return explains;
    }

    /** Whether nodes may start programs. */
    public RunOptions allowsPrograms(boolean allowed) {
        allowsPrograms = allowed;
        return this;
    }

    public boolean allowsPrograms() {
        return allowsPrograms;
    }

    /** {@code HOST:PORT} of a member, for the Jet engine; empty for a member inside this process. */
    public RunOptions cluster(String address) {
        cluster = address;
        return this;
    }

    public String cluster() {
        return cluster;
    }

    public RunOptions tempFolder(Path folder) {
        tempFolder = folder;
        return this;
    }

    public Path tempFolder() {
        return tempFolder;
    }

    public RunOptions log(RunLog receiver) {
        log = receiver;
        return this;
    }

    public RunLog log() {
        return log;
    }
}
