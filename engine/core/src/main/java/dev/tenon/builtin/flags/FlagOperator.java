package dev.tenon.builtin.flags;

import dev.tenon.builtin.sort.KeyMerger;
import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.OrderCheck;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads all files as pairs of a key and a flag number, and hands them to the {@link FlagTable} in key order. Sorted
 * files are merged, and others are sorted.
 */
final class FlagOperator implements Operator {
    static final Schema PAIR =
            Schema.of("Pair", List.of(Field.of("key", FieldType.STRING), Field.of("flag", FieldType.LONG)));
    static final KeyEncoder KEY = KeyCodec.encoder(PAIR, KeyPart.ascending(0), Set.of());
    private static final int SMALLEST_READ = 1 << 10;
    private static final int LARGEST_READ = 1 << 17;
    /**
     * Reads are sized to use only this fraction of the budget. A merge holds a batch of every file at once, and in a
     * batch a short key takes several times its bytes in the file.
     */
    private static final int BUDGET_PARTS = 16;

    private final OperatorContext context;
    private final List<Feed> files = new ArrayList<>();
    private final @Nullable BaseFile base;
    private final @Nullable KeyMerger merger;
    private final Sorter sorter;
    private final FlagTable table;
    private final Queue<Batch> merged = new ArrayDeque<>();
    private int reading;
    private int merging;
    private boolean complete;

    FlagOperator(FlagJoin.Job job, OperatorContext context) {
        this.context = context;
        this.table = new FlagTable(job, context);
        this.sorter = new Sorter(context, KEY);
        long share = job.sorted()
                ? context.memoryBudget()
                        / BUDGET_PARTS
                        / Math.max(1, job.files().size())
                : LARGEST_READ;
        List<Function<Batch, Keys>> checks = new ArrayList<>();
        job.files().forEach((name, file) -> {
            files.add(new KeyFile(
                    file, job.names().indexOf(name), (int) Math.max(SMALLEST_READ, Math.min(LARGEST_READ, share))));
            checks.add(new OrderCheck(KEY, file.toString())::check);
        });
        this.base = job.base() == null ? null : new BaseFile(job.base(), job.names());
        if (base != null) {
            files.add(base);
            checks.add(new OrderCheck(KEY, String.valueOf(job.base()))::check);
        }
        this.merger = job.sorted() ? new KeyMerger(files, checks, KEY) : null;
    }

    @Override
    public Step step() {
        if (table.advance(complete)) {
            return Step.AGAIN;
        }
        if (complete) {
            return Step.DONE;
        }
        Step step = merger == null ? sort() : merge(merger);
        complete = step == Step.DONE;
        return complete ? Step.AGAIN : step;
    }

    private Step sort() {
        if (reading == files.size()) {
            return sorter.drain(table::add);
        }
        Batch pairs = files.get(reading).poll();
        if (pairs == null) {
            reading++;
        } else {
            sorter.add(pairs);
        }
        return Step.AGAIN;
    }

    private Step merge(KeyMerger heads) {
        if (!merged.isEmpty()) {
            table.add(merged.remove());
            return Step.AGAIN;
        }
        KeyMerger.Slices slices = heads.next();
        if (slices == null) {
            return merging > 0 ? Step.AFTER_FORKS : Step.DONE;
        }
        merging++;
        context.fork(slices::merged, pairs -> {
            merging--;
            merged.add(pairs);
        });
        return Step.AGAIN;
    }

    @Override
    public FlagReport report() {
        return table.report();
    }

    @Override
    public void close() {
        if (base != null) {
            base.close();
        }
    }
}
