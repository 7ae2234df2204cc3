package dev.tenon.builtin.files;

import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.Transfer;
import dev.tenon.data.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Formats batches on all cores and writes them in order. */
public final class TextWriteOperator extends BatchOperator {
    /** Makes a batch's UTF-8 text, on any thread. */
    @FunctionalInterface
    public interface Formatter {
        ByteBuffer format(Batch batch, boolean first) throws IOException;
    }

    private final FileOutput out;
    private final Formatter formatter;
    private final String footer;
    private boolean started;
    private long rows;

    /** @param opening what goes before the first row */
    public TextWriteOperator(
            OperatorContext context, FileOutput out, String opening, Formatter formatter, String footer) {
        super(context);
        this.out = out;
        this.formatter = formatter;
        this.footer = footer;
        context.fork(() -> opening, out::write);
    }

    @Override
    protected void accept(Batch batch) {
        boolean first = !started;
        started = true;
        rows += batch.size();
        context.fork(() -> formatter.format(batch, first), out::write);
    }

    @Override
    protected Step finish() {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        out.write(footer);
        context.transferred(Transfer.written(out.file(), rows));
        return Step.DONE;
    }

    @Override
    public void close() {
        out.close();
    }
}
