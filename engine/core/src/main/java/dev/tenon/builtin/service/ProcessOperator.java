package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Feeds a program and reads it at the same time, so that neither can block the other. */
final class ProcessOperator implements Operator {
    private static final int POLL_MILLIS = 20;
    private static final int LOGGED_LINES = 100;

    record Job(List<String> command, Path folder, Schema input, Schema output, boolean endless) {}

    private final Job job;
    private final OperatorContext context;
    private final Process process;
    private final BufferedReader replies;
    private final JsonRecords sent;
    private final JsonRecords received;
    private final CompletableFuture<String> lastComplaint;
    private CompletableFuture<Boolean> writing = CompletableFuture.completedFuture(true);
    private CompletableFuture<Optional<Batch>> reading;
    private boolean inputClosed;
    private long line;

    ProcessOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.sent = new JsonRecords(job.input);
        this.received = new JsonRecords(job.output);
        try {
            ProcessBuilder builder = new ProcessBuilder(job.command).directory(job.folder.toFile());
            builder.environment().put("PYTHONUTF8", "1");
            if (job.endless) {
                builder.environment().put("PYTHONUNBUFFERED", "1");
            }
            this.process = builder.start();
        } catch (IOException e) {
            throw new TenonException(
                    "cannot start " + job.command.get(0) + ": " + Failures.message(requireNonNullElse(e.getCause(), e)),
                    e);
        }
        this.replies = process.inputReader(UTF_8);
        this.lastComplaint = CompletableFuture.supplyAsync(this::logComplaints, context.background());
        this.reading = CompletableFuture.supplyAsync(this::read, context.background());
    }

    @Override
    public Step step() {
        if (reading.isDone()) {
            Optional<Batch> rows = reading.join();
            if (rows.isEmpty()) {
                return finish();
            }
            context.emit(0, rows.get());
            reading = CompletableFuture.supplyAsync(this::read, context.background());
        }
        if (!writing.isDone() || inputClosed || !writing.join()) {
            return Step.awaits(writing.isDone() ? reading : CompletableFuture.anyOf(reading, writing));
        }
        Batch batch = context.input(0).poll();
        if (batch == null && !context.input(0).ended()) {
            return job.endless
                    ? Step.awaits(new CompletableFuture<Boolean>()
                            .completeOnTimeout(true, POLL_MILLIS, TimeUnit.MILLISECONDS))
                    : Step.needs(0);
        }
        inputClosed = batch == null;
        writing = CompletableFuture.supplyAsync(() -> write(batch), context.background());
        return Step.AGAIN;
    }

    /** The program has ended well. That is a fault if rows were left that it did not read. */
    private Step finish() {
        if (!writing.isDone()) {
            return Step.awaits(writing);
        }
        if (!writing.join() || context.input(0).poll() != null) {
            throw new TenonException(job.command.get(0) + " ended before it had read all rows");
        }
        return context.input(0).ended() ? Step.DONE : Step.needs(0);
    }

    /** False if the program no longer reads. */
    private boolean write(@Nullable Batch batch) {
        try {
            if (batch == null) {
                process.getOutputStream().close();
            } else {
                process.getOutputStream().write(sent.format(batch, "", "", "\n"));
                process.getOutputStream().flush();
            }
            return true;
        } catch (IOException e) {
            return batch == null;
        }
    }

    /** The lines that are there, at least one; empty once the program has ended well. */
    private Optional<Batch> read() {
        BatchBuilder rows = new BatchBuilder(job.output);
        try {
            do {
                String text = replies.readLine();
                if (text == null) {
                    return rows.size() > 0 ? Optional.of(rows.take()) : ended();
                }
                line++;
                parse(text).forEach(rows::addValues);
            } while (!rows.isFull() && replies.ready());
        } catch (IOException e) {
            throw Failures.reading("the output of " + job.command.get(0), e);
        }
        return Optional.of(rows.take());
    }

    private List<@Nullable Object[]> parse(String text) {
        String place = "line " + line + " from " + job.command.get(0);
        try {
            return received.records(JsonRecords.MAPPER
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text));
        } catch (JsonProcessingException e) {
            throw new TenonException(place + " is not JSON: " + Values.quoted(text), e);
        } catch (TenonException e) {
            throw new TenonException(place + ": " + e.getMessage(), e);
        }
    }

    private Optional<Batch> ended() {
        int status = process.onExit().join().exitValue();
        String complaint =
                lastComplaint.completeOnTimeout("", 1, TimeUnit.SECONDS).join();
        if (status != 0) {
            throw new TenonException(job.command.get(0) + " ended with status " + status
                    + (complaint.isEmpty() ? "" : ": " + complaint));
        }
        return Optional.empty();
    }

    private String logComplaints() {
        String last = "";
        try (BufferedReader errors = process.errorReader(UTF_8)) {
            int count = 0;
            for (String text = errors.readLine(); text != null; text = errors.readLine()) {
                last = text.isBlank() ? last : text;
                if (count++ < LOGGED_LINES) {
                    context.log(Level.INFO, text);
                }
            }
            return last;
        } catch (IOException closed) {
            return last;
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }
}
