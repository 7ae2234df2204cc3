package dev.tenon.component.resources;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Transaction;
import dev.tenon.data.Failures;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.language.Host;
import dev.tenon.language.Resources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A sequence during one run. If it has a file, that holds its next value as eight bytes. */
public final class RunSequence implements Host.Sequence {
    private final Resources.Counter counter;
    private long next;
    private long current;

    private RunSequence(Resources.Counter counter) {
        this.counter = counter;
        Path file = counter.file();
        try {
            long size = file != null && Files.exists(file) ? Files.size(file) : 0;
            if (size != 0 && size != Long.BYTES) {
                throw new TenonException(file + " is not the file of a sequence");
            }
            next = file == null || size == 0
                    ? counter.start()
                    : ByteBuffer.wrap(Files.readAllBytes(file)).getLong();
        } catch (IOException e) {
            throw Failures.reading(String.valueOf(file), e);
        }
        current = next;
    }

    /** The run's sequence. Its file is brought up to date if this node's phase succeeds. */
    public static Host.Sequence of(Resources.Counter counter, OperatorContext context) {
        RunSequence sequence = context.shared(RunSequence.class, counter.id(), () -> new RunSequence(counter));
        Path file = counter.file();
        if (file != null && !context.isPreview()) {
            context.enlist(new Transaction() {
                @Override
                public void commit() {
                    sequence.save(file);
                }

                @Override
                public void rollBack() {}
            });
        }
        return sequence;
    }

    @Override
    public synchronized long next() {
        current = next;
        next = Math.addExact(next, counter.step());
        return current;
    }

    @Override
    public synchronized long current() {
        return current;
    }

    @Override
    public synchronized void reset() {
        next = counter.start();
        current = next;
    }

    private synchronized void save(Path file) {
        StagedFile.replace(file, ByteBuffer.allocate(Long.BYTES).putLong(next).array());
    }
}
