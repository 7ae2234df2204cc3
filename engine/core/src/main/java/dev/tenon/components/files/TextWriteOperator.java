package dev.tenon.components.files;

import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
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

    /** @param header left out when the text is appended to an earlier run's */
    public TextWriteOperator(
            OperatorContext context, FileOutput.Target target, String header, Formatter formatter, String footer) {
        super(context);
        this.out = new FileOutput(target, context);
        this.formatter = formatter;
        this.footer = footer;
        out.write(out.continues() ? "" : header);
    }

    @Override
    protected void accept(Batch batch) {
        boolean first = !started;
        started = true;
        context.fork(() -> formatter.format(batch, first), out::write);
    }

    @Override
    protected Step finish() {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        out.write(footer);
        return Step.DONE;
    }

    @Override
    public void close() {
        out.close();
    }
}
