package dev.tenon.builtin.csv;

import dev.tenon.data.Schema;
import dev.tenon.data.text.ColumnEvidence;
import dev.tenon.data.text.TellingRows;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Shows the cells of one file to the evidence of its columns. Chunks are split and sifted on all cores, and then shown
 * in the file's order, so that the result and the first fault do not depend on the threads.
 */
final class ChunkScan {
    /** More threads than this would only wait for the one that reads. */
    private static final int MOST_THREADS = 4;

    private final CsvFile file;
    private final int width;
    private final int[] places;
    private final List<ColumnEvidence> columns;

    /** Completes with the line at which the next chunk starts, once all chunks before it have been shown. */
    private CompletableFuture<Long> shown;

    /** @param columns the evidence of each field */
    ChunkScan(CsvFile file, Schema names, List<ColumnEvidence> columns) {
        this.file = file;
        this.width = file.width(names);
        this.places = file.columns(names);
        this.columns = columns;
        this.shown = CompletableFuture.completedFuture(file.layout().bodyLine());
    }

    void run() {
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        Queue<CompletableFuture<Long>> pending = new ArrayDeque<>();
        try {
            for (Chunker.Chunk chunk = file.next(true); chunk != null; chunk = file.next(true)) {
                Chunker.Chunk taken = chunk;
                CompletableFuture<Long> before = shown;
                shown = CompletableFuture.supplyAsync(() -> show(taken, before), pool);
                pending.add(shown);
                // A chunk that has grown for a long record is shown before the next is read, to bound the memory.
                while (pending.size() > (chunk.to() - chunk.from() > Chunker.CHUNK ? 0 : 4 * threads)) {
                    pending.remove().join();
                }
            }
            shown.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            pool.shutdown();
        }
    }

    private long show(Chunker.Chunk chunk, CompletableFuture<Long> before) {
        try {
            return file.split(chunk, width, (cells, splitter) -> {
                int[][] telling = new int[places.length][];
                Arrays.setAll(telling, i -> TellingRows.of(cells, places[i]));
                long line = before.join();
                for (int i = 0; i < places.length; i++) {
                    columns.get(i).add(cells, places[i], telling[i]);
                }
                return line + splitter.lines();
            });
        } catch (CsvFile.ChunkFault fault) {
            throw fault.in(file, before.join());
        }
    }
}
