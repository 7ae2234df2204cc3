package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Counts;
import dev.tenon.data.Schema;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.RunWatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps on disk the rows that a run sends from each output. It never fails the run: when it has no more room, each
 * output keeps its first rows and says why the others are missing. Read it once the run has ended.
 */
public final class RowStore implements RunWatcher, AutoCloseable {
    /** Smaller batches are gathered into one block, since each block takes memory. */
    private static final int SMALLEST_BLOCK = 1024;

    private static final long MOST_GATHERED_BYTES = 1 << 20;

    /** What a column of a block counts against the cap at least. That bounds the memory that lists the columns. */
    private static final long LEAST_CHARGE = 4096;

    /** The same for a column that another block has already written. */
    private static final long REPEAT_CHARGE = 256;

    /**
     * @param capBytes the most that the store takes of the disk
     * @param mostRows of one output
     * @param spareBytes what the store leaves free on the disk
     */
    public record Limits(Path folder, long capBytes, int mostRows, long spareBytes, LongSupplier freeBytes) {
        /** Sorting and filtering take memory for each row, so the rows of an output are limited by the heap. */
        public static Limits of(Path folder, long capBytes) {
            int rows = (int) Math.min(1_000_000_000, Runtime.getRuntime().maxMemory() / 32);
            return new Limits(folder, capBytes, rows, 512 << 20, folder.toFile()::getUsableSpace);
        }
    }

    /**
     * What the store has of one output.
     *
     * @param rows the first of those that were sent
     * @param shortfall why the others are missing; empty if none is
     */
    public record Kept(Rows rows, long sent, String shortfall) {
        public boolean isWhole() {
            return rows.size() == sent;
        }
    }

    private final Limits limits;
    private final StoreFile file;
    private final StoreRoom room;
    private final Map<PortRef, Output> outputs = new ConcurrentHashMap<>();
    private final Map<PortRef, Kept> kept = new ConcurrentHashMap<>();

    /** Many nodes pass columns on unchanged, and those are written only once. */
    private final Map<Column, StoredColumn> written = Collections.synchronizedMap(new WeakHashMap<>());

    private volatile @Nullable Plan plan;
    private volatile int outputCount = 1;

    public RowStore(Limits limits) {
        this.limits = limits;
        this.file = new StoreFile(limits.folder);
        this.room = new StoreRoom(limits, file);
    }

    /** Empty for an output whose fields never became known. */
    public Optional<Kept> of(PortRef output) {
        return Optional.ofNullable(kept.get(output));
    }

    /** The plan of the run, with the fields that it found; empty if the run never began. */
    public Optional<Plan> plan() {
        return Optional.ofNullable(plan);
    }

    public long bytesOnDisk() {
        return file.length();
    }

    @Override
    public void planned(Plan latest) {
        plan = latest;
        outputCount = Math.max(
                1,
                latest.nodes().stream()
                        .mapToInt(node -> node.outputSchemas().size())
                        .sum());
    }

    @Override
    public void sent(PortRef output, Batch rows) {
        room.passed(rows.bytesHeld());
        outputs.computeIfAbsent(output, first -> new Output()).add(rows);
    }

    @Override
    public void ended() {
        outputs.values().forEach(Output::flush);
        for (PlannedNode node : plan().map(Plan::nodes).orElse(List.of())) {
            node.outputSchemas().forEach((port, schema) -> {
                PortRef output = new PortRef(node.id(), port);
                kept.put(output, outputs.getOrDefault(output, new Output()).kept(schema));
            });
        }
        outputs.clear();
        written.clear();
    }

    /** Deletes the rows. A search that is still reading them fails. */
    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One output while the run is filling it. */
    private final class Output {
        private final List<StoredRows.Block> blocks = new ArrayList<>();
        private final List<Batch> gathered = new ArrayList<>();
        private int gatheredRows;
        private long gatheredBytes;
        private long sent;
        private long used;
        private String shortfall = "";

        synchronized void add(Batch rows) {
            sent += rows.size();
            if (sent > limits.mostRows && shortfall.isEmpty()) {
                flush();
                shortfall = "this much memory can sort at most " + Counts.of(limits.mostRows, "row");
            }
            if (shortfall.isEmpty()) {
                if (rows.size() >= SMALLEST_BLOCK) {
                    flush();
                }
                gathered.add(rows);
                gatheredRows += rows.size();
                gatheredBytes += rows.bytesHeld();
                if (gatheredRows >= SMALLEST_BLOCK || gatheredBytes >= MOST_GATHERED_BYTES) {
                    flush();
                }
            }
        }

        synchronized void flush() {
            if (!gathered.isEmpty() && shortfall.isEmpty()) {
                room.refusal(used, outputCount)
                        .ifPresentOrElse(reason -> shortfall = reason, () -> write(Batch.concat(gathered)));
            }
            gathered.clear();
            gatheredRows = 0;
            gatheredBytes = 0;
        }

        private void write(Batch rows) {
            try {
                List<StoredColumn> columns = new ArrayList<>();
                for (int field = 0; field < rows.width(); field++) {
                    columns.add(stored(rows.columnAsHeld(field)));
                }
                blocks.add(new StoredRows.Block(rows.size(), columns));
            } catch (IOException e) {
                room.failed(e);
                shortfall = room.refusal(used, outputCount).orElseThrow();
            } catch (CancellationException closed) {
                shortfall = "the graph was closed";
            }
        }

        private StoredColumn stored(Column column) throws IOException {
            StoredColumn stored = written.get(column);
            long charge = REPEAT_CHARGE;
            if (stored == null) {
                stored = StoredColumn.write(column, file);
                written.put(column, stored);
                charge = Math.max(LEAST_CHARGE, stored.bytes(column.size()));
            }
            used += charge;
            room.use(charge);
            return stored;
        }

        synchronized Kept kept(Schema schema) {
            long length = file.length();
            List<StoredRows.Block> uncut =
                    blocks.stream().takeWhile(block -> block.end() <= length).toList();
            String reason = uncut.size() < blocks.size() ? room.refusal(0, 1).orElseThrow() : shortfall;
            return new Kept(new StoredRows(file, schema, uncut), sent, reason);
        }
    }
}
