package dev.tenon.builtin.join.fuzzy;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Feed;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Counts;
import dev.tenon.data.TenonException;
import dev.tenon.data.fuzzy.Calibration;
import dev.tenon.data.fuzzy.Room;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Indexes the lookup, and searches it for every master on all cores. The masters wait in a spool, since how far a
 * candidate can be trusted is known only when all have been seen. Then {@link FuzzyOutput} sends them on in their order.
 */
public final class FuzzyOperator implements Operator {
    private static final int MASTERS_PER_FORK = 512;
    private static final int STRANGERS = 2000;
    private static final int STRANGER_FORKS = 4;

    /** When the sample of masters for the calibration reaches this size, every second one is dropped. */
    private static final int MOST_SAMPLED = 20_000;

    private enum Stage {
        READ_LOOKUP,
        SEARCH,
        CALIBRATE,
        SEND
    }

    private final FuzzySpec spec;
    private final OperatorContext context;
    private final Reservation memory;
    private final Spool spool;
    private final List<Batch> lookup = new ArrayList<>();
    private final List<Spool.Kept> masters = new ArrayList<>();
    private final List<float[]> sampled = new ArrayList<>();
    private final List<float[]> strangers = new ArrayList<>();
    private Stage stage = Stage.READ_LOOKUP;
    private long lookupRows;
    private long inexact;
    private long stride = 1;
    private @Nullable Partners partners;
    private @Nullable FuzzyOutput output;

    public FuzzyOperator(FuzzySpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.memory = context.newReservation();
        this.spool = context.newSpool();
    }

    @Override
    public Step step() throws IOException {
        return switch (stage) {
            case READ_LOOKUP -> readLookup();
            case SEARCH -> partners == null ? Step.AFTER_FORKS : search(partners);
            case CALIBRATE -> context.hasForks() ? Step.AFTER_FORKS : calibrate();
            case SEND -> requireNonNull(output).step();
        };
    }

    @Override
    public @Nullable Object report() {
        return output == null ? null : output.report();
    }

    private Step readLookup() {
        Feed input = context.input(1);
        Batch batch = input.poll();
        if (batch != null) {
            lookupRows += batch.size();
            // The batches and their concatenation exist together for a moment.
            claim(2 * batch.bytesHeld());
            lookup.add(batch);
        } else if (!input.ended()) {
            return Step.needs(1);
        } else {
            context.fork(this::index, indexed -> partners = indexed);
            stage = Stage.SEARCH;
        }
        return Step.AGAIN;
    }

    private Partners index() {
        Batch rows = lookup.isEmpty() ? Batch.ofNulls(spec.lookup().schema(), 0) : Batch.concat(lookup);
        lookup.clear();
        memory.shrink(Math.max(0, memory.held() - rows.bytesHeld()));
        return new Partners(spec, rows, decisions(), new Room() {
            @Override
            public void claim(long bytes) {
                FuzzyOperator.this.claim(bytes);
            }

            @Override
            public void release(long bytes) {
                memory.shrink(bytes);
            }

            @Override
            public void checkCancelled() {
                context.checkCancelled();
            }
        });
    }

    private Decisions decisions() {
        Decisions decisions = new Decisions(spec.master().names(), spec.lookup().names());
        Path file = spec.decisions();
        if (file != null && Files.notExists(file)) {
            context.log(Level.WARNING, "the file of decisions, " + file + ", does not exist, so none were applied");
        } else if (file != null) {
            decisions.read(file);
        }
        return decisions;
    }

    private void claim(long bytes) {
        if (!memory.tryGrow(bytes)) {
            throw new TenonException("the lookup, with " + (stage == Stage.READ_LOOKUP ? "at least " : "")
                    + Counts.of(lookupRows, "row") + ", and its index do not fit in the run's "
                    + (context.memoryBudget() >> 20)
                    + " MB of memory. A fuzzy join holds both, about 300 MB for a million"
                    + " names. Give Java more, as with JAVA_OPTS=-Xmx4g, or leave the lookup fewer rows or fields");
        }
    }

    private Step search(Partners indexed) {
        Feed input = context.input(0);
        Batch batch = input.poll();
        if (batch != null) {
            for (int from = 0; from < batch.size(); from += MASTERS_PER_FORK) {
                Batch part = batch.slice(from, Math.min(batch.size(), from + MASTERS_PER_FORK));
                context.fork(() -> indexed.withGuesses(part, context::checkCancelled), this::keep);
            }
        } else if (!input.ended()) {
            return Step.needs(0);
        } else {
            for (int next = 0; next < STRANGER_FORKS; next++) {
                int part = next;
                context.fork(() -> indexed.strangers(STRANGERS, part, STRANGER_FORKS), strangers::addAll);
            }
            stage = Stage.CALIBRATE;
        }
        return Step.AGAIN;
    }

    private void keep(Batch withGuesses) {
        masters.add(spool.keep(withGuesses));
        for (int row = 0; row < withGuesses.size(); row++) {
            float[] clues = Partners.guessOf(withGuesses, row).clues();
            if (clues.length > 0 && inexact++ % stride == 0) {
                sampled.add(clues);
            }
            if (sampled.size() == MOST_SAMPLED) {
                for (int kept = 0; kept < MOST_SAMPLED / 2; kept++) {
                    sampled.set(kept, sampled.get(2 * kept));
                }
                sampled.subList(MOST_SAMPLED / 2, MOST_SAMPLED).clear();
                stride *= 2;
            }
        }
    }

    private Step calibrate() {
        output = new FuzzyOutput(spec, context, requireNonNull(partners), new Calibration(sampled, strangers), masters);
        stage = Stage.SEND;
        return Step.AGAIN;
    }
}
