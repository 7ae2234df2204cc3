package dev.tenon.builtin.code;

import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Calls code one record at a time. A loop whose length the code decides, such as a normalizer's, is queued as a task
 * that makes one call each time it runs. A step can so end between any two calls, however many records one row gives.
 */
abstract class RecordOperator implements Operator {
    final OperatorContext context;
    final Instance code;
    private final Deque<BooleanSupplier> tasks = new ArrayDeque<>();
    private Batch batch = new Batch(0);
    private int row;
    private long firstRecord = 1;
    private boolean announced;
    private boolean started;
    private boolean ended;

    RecordOperator(OperatorContext context, Program program) {
        this.context = context;
        this.code = program.instantiate(Transforms.host(context));
    }

    /** Before any of the batch's records. */
    void onBatch(Batch next) {}

    /**
     * Called before the code moves to this record. The code's input is still the previous record, here and in the tasks
     * queued here, so this is the place to end a group.
     */
    void beforeRecord(Batch from, int index) {}

    abstract void onRecord(int index);

    void onEnd() {}

    /** The task is called until it gives false. */
    final void queue(BooleanSupplier task) {
        tasks.add(task);
    }

    /** Queues a task that is given 0, 1, 2 and so on. */
    final void queueCounting(IntPredicate task) {
        int[] counter = {0};
        queue(() -> task.test(counter[0]++));
    }

    final long recordNumber(int index) {
        return firstRecord + index;
    }

    @Override
    public final Step step() {
        if (!started) {
            started = true;
            code.start();
        }
        Step wait = null;
        for (int calls = 0;
                wait == null && calls < 8 * context.batchRows() && code.pending() < context.batchRows();
                calls++) {
            wait = advance();
        }
        CodeSettings.emit(context, code.take());
        return wait == null ? Step.AGAIN : wait;
    }

    /** Null if there is more to do at once. */
    private @Nullable Step advance() {
        BooleanSupplier task = tasks.peek();
        if (task != null) {
            if (!task.getAsBoolean()) {
                tasks.poll();
            }
        } else if (ended) {
            code.finish();
            return Step.DONE;
        } else if (row == batch.size()) {
            return nextBatch();
        } else if (!announced) {
            announced = true;
            beforeRecord(batch, row);
        } else {
            if (row == 0) {
                code.bind(Combinations.of(batch), firstRecord);
            }
            announced = false;
            code.moveTo(row);
            onRecord(row++);
        }
        return null;
    }

    Feed input() {
        return context.input(0);
    }

    private @Nullable Step nextBatch() {
        Feed input = input();
        Batch next = input.poll();
        if (next != null) {
            firstRecord += batch.size();
            batch = next;
            row = 0;
            onBatch(next);
        } else if (input.ended()) {
            ended = true;
            onEnd();
        } else {
            return Step.needs(0);
        }
        return null;
    }
}
