package dev.tenon.language.machine;

import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.language.CodeWatch;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs code one record at a time, and tells a {@link CodeWatch} of the record that it waits for. */
public final class WatchedCode implements Instance {
    /** One call can send a record to an output several times, so notes begin a few records early. */
    private static final int LEAD = 16;

    private final RunningCode code;
    private final Machine machine;
    private final CodeWatch watch;
    private final LineNotes notes = new LineNotes();

    /** @param noting compiled so that its statements note their values */
    public WatchedCode(Executable noting, Host host, CodeWatch watch) {
        this.code = new RunningCode(noting, host);
        this.machine = code.machine();
        this.watch = watch;
        machine.notes = notes;
    }

    @Override
    public Batch[] transform(Combinations input, long firstRecord) {
        bind(input, firstRecord);
        for (int row = 0; row < input.size(); row++) {
            moveTo(row);
            route(call("transform"));
        }
        return take();
    }

    @Override
    public int[] select(Combinations input, long firstRecord) {
        bind(input, firstRecord);
        return IntStream.range(0, input.size())
                .filter(row -> {
                    moveTo(row);
                    return Boolean.TRUE.equals(call("filter"));
                })
                .toArray();
    }

    @Override
    public void moveTo(int combination) {
        code.moveTo(combination);
        restartNotes();
    }

    @Override
    public @Nullable Object call(String entry, Object... arguments) {
        Object result = code.call(entry, arguments);
        if (entry.equals("filter")) {
            made(watch.output() == (Boolean.TRUE.equals(result) ? 0 : 1) ? 1 : 0);
        }
        return result;
    }

    @Override
    public void route(@Nullable Object ports) {
        int before = code.pending(watch.output());
        code.route(ports);
        made(code.pending(watch.output()) - before);
    }

    private void made(int records) {
        watch.pass(records);
        if (watch.toPass() < 0 && !watch.seen().isDone()) {
            watch.seen().complete(new CodeWatch.Seen(inputs(), notes.lines(machine.sources)));
        }
        restartNotes();
    }

    private void restartNotes() {
        notes.restart(watch.toPass() >= 0 && watch.toPass() < LEAD);
    }

    private List<Optional<Batch>> inputs() {
        Combinations input = machine.input;
        return input == null || machine.row < 0
                ? List.of()
                : IntStream.range(0, input.inputs())
                        .mapToObj(port -> Optional.of(input.row(port, machine.row))
                                .filter(row -> row >= 0)
                                .map(row -> input.batch(port).slice(row, row + 1)))
                        .toList();
    }

    @Override
    public void start() {
        code.start();
        restartNotes();
    }

    @Override
    public void finish() {
        code.finish();
    }

    @Override
    public void bind(Combinations input, long firstRecord) {
        code.bind(input, firstRecord);
    }

    @Override
    public int pending() {
        return code.pending();
    }

    @Override
    public Batch[] take() {
        return code.take();
    }

    @Override
    public Object newAccumulator() {
        return code.newAccumulator();
    }

    @Override
    public Object saveGlobals() {
        return code.saveGlobals();
    }

    @Override
    public void restoreGlobals(Object saved) {
        code.restoreGlobals(saved);
    }

    @Override
    public void resetGlobals() {
        code.resetGlobals();
    }
}
