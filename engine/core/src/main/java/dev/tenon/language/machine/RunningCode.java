package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.CodeException;
import dev.tenon.language.Contract;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import dev.tenon.language.Side;
import dev.tenon.language.Spelling;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Unit;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Drives a {@link Machine} over batches, routes its records and explains its faults. */
public final class RunningCode implements Instance {
    private static final int MOST_VALUES_SHOWN = 12;
    private static final int MOST_CHARACTERS_SHOWN = 2000;

    private final Executable code;
    private final Machine machine;
    private final OutputPort[] ports;
    private final boolean join;

    private long firstRecord = 1;

    private record Globals(long[] longs, @Nullable Object[] objects) {}

    public RunningCode(Executable code, Host host) {
        this.code = code;
        this.join = code.environment().contract().kind() == Contract.Kind.JOIN;
        this.ports = code.outputs().stream().map(OutputPort::new).toArray(OutputPort[]::new);
        this.machine = code.machines().get();
        machine.host = host;
        machine.sources = code.sources();
        machine.resources = code.environment().resources();
        machine.ctl2 = code.spelling() == Spelling.CTL2;
        machine.outputs = Arrays.stream(ports).map(port -> port.record).toArray(Row[]::new);
        machine.columns = new Column
                [code.environment().inputs().stream().mapToInt(Schema::size).sum()];
        machine.decoded = new String[machine.columns.length];
        machine.decodedRows = new int[machine.columns.length];
    }

    @Override
    public void start() {
        resetGlobals();
    }

    @Override
    public void finish() {
        machine.row = -1;
        runIfDefined("postExecute");
    }

    @Override
    public Batch[] transform(Combinations combinations, long first) {
        bind(combinations, first);
        int fixed = code.fixedResult().orElse(SKIP);
        if (ports.length > 0
                && ports[0].isOpen()
                && ports[0].computesNothing()
                && (fixed == 0 || (fixed == ALL && (join || ports.length == 1)))) {
            Batch[] batches = take();
            batches[0] = ports[0].copyAll(combinations);
            return batches;
        }
        int entry = code.entries().indexOf("transform");
        OutputPort only = ports.length == 1 && ports[0].isOpen() ? ports[0] : null;
        try {
            for (int row = 0; row < combinations.size(); row++) {
                machine.row = row;
                long result = machine.run(entry);
                if (only != null && result == ALL) {
                    only.add(row);
                    only.clear();
                } else {
                    send(result);
                }
            }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            throw explained(e);
        }
        return take();
    }

    @Override
    public int[] select(Combinations combinations, long first) {
        bind(combinations, first);
        int entry = code.entries().indexOf("filter");
        int[] selected = new int[combinations.size()];
        int count = 0;
        try {
            for (int row = 0; row < selected.length; row++) {
                machine.row = row;
                selected[count] = row;
                count += machine.run(entry) == 1 ? 1 : 0;
            }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            throw explained(e);
        }
        return count == selected.length ? selected : Arrays.copyOf(selected, count);
    }

    @Override
    public void bind(Combinations combinations, long first) {
        machine.input = combinations;
        firstRecord = first;
        machine.row = -1;
        for (Operation.ReadInput read : code.read()) {
            machine.decodedRows[read.slot()] = -1;
            machine.columns[read.slot()] = combinations.column(read.port(), read.field());
        }
    }

    @Override
    public void moveTo(int combination) {
        machine.row = combination;
    }

    @Override
    public @Nullable Object call(String entry, Object... arguments) {
        machine.arguments = arguments;
        long result = run(code.entries().indexOf(entry));
        Contract.Value kind = Contract.Value.VOID;
        for (Contract.Entry declared : code.environment().contract().entries()) {
            kind = declared.name().equals(entry) ? declared.result() : kind;
        }
        if (kind == Contract.Value.VOID || kind == Contract.Value.BOOLEAN) {
            return kind == Contract.Value.VOID ? null : result == 1;
        }
        if (result == NULL) {
            if (kind == Contract.Value.CODE) {
                return null;
            }
            throw explained(new TenonException(entry + "() ended without a result"));
        }
        return result == Machine.PORT_LIST ? machine.ports : (Object) (int) result;
    }

    @Override
    public void route(@Nullable Object result) {
        try {
            send(result instanceof List<?> list ? machine.portList(list) : Boxes.unbox(result));
        } catch (TenonException e) {
            throw explained(e);
        }
    }

    @Override
    public int pending() {
        int most = 0;
        for (OutputPort port : ports) {
            most = Math.max(most, port.size());
        }
        return most;
    }

    int pending(int port) {
        return port < ports.length ? ports[port].size() : 0;
    }

    Machine machine() {
        return machine;
    }

    @Override
    public Batch[] take() {
        Batch[] batches = new Batch[ports.length];
        for (int i = 0; i < batches.length; i++) {
            batches[i] = ports[i].take(machine.input);
        }
        return batches;
    }

    @Override
    public Object newAccumulator() {
        return Row.cleared(requireNonNullElse(code.environment().accumulator(), Schema.of("", List.of())));
    }

    @Override
    public Object saveGlobals() {
        return new Globals(machine.globalLongs.clone(), machine.globalObjects.clone());
    }

    @Override
    public void restoreGlobals(Object saved) {
        Globals globals = (Globals) saved;
        System.arraycopy(globals.longs, 0, machine.globalLongs, 0, code.globals());
        System.arraycopy(globals.objects, 0, machine.globalObjects, 0, code.globals());
    }

    @Override
    public void resetGlobals() {
        machine.globalLongs = new long[code.globals()];
        machine.globalObjects = new Object[code.globals()];
        Arrays.fill(machine.globalLongs, NULL);
        runIfDefined(Unit.START);
    }

    private void runIfDefined(String entry) {
        if (code.entries().contains(entry)) {
            run(code.entries().indexOf(entry));
        }
    }

    private long run(int entry) {
        try {
            return machine.run(entry);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            throw explained(e);
        }
    }

    private void send(long result) {
        if (result == Machine.PORT_LIST) {
            for (Object port : machine.ports) {
                sendTo(Boxes.unbox(port));
            }
        } else {
            sendTo(result);
        }
        for (OutputPort port : ports) {
            port.clear();
        }
    }

    private void sendTo(long port) {
        if (port < 0) {
            refuse((int) port);
        } else if (port == ALL && !join) {
            for (OutputPort each : ports) {
                if (each.isOpen()) {
                    each.add(machine.row);
                }
            }
        } else if (port == NULL) {
            throw new TenonException("the function ended without returning ALL, SKIP or a port");
        } else {
            int index = join && (port == ALL || machine.ctl2) ? 0 : (int) port;
            if (index >= ports.length || !ports[index].isOpen()) {
                throw new TenonException("the code gave port " + index + ", which it cannot send records to");
            }
            ports[index].add(machine.row);
        }
    }

    private void refuse(int result) {
        boolean continues = code.errorActions().continuesAfter(result);
        if (continues && result == SKIP) {
            return;
        }
        int offset = machine.offset;
        machine.result = null;
        runIfDefined("getMessage");
        machine.offset = offset;
        String message = Objects.toString(machine.result, "");
        if (!continues) {
            throw new TenonException(
                    "the code gave " + (result == STOP ? "STOP" : result) + (message.isEmpty() ? "" : ": " + message));
        }
        machine.host.skipped(firstRecord + machine.row, result, message);
    }

    private RuntimeException explained(Throwable fault) {
        if (fault instanceof CancellationException || fault instanceof CodeException) {
            return (RuntimeException) fault;
        }
        if (fault instanceof OutOfMemoryError) {
            Arrays.fill(machine.globalObjects, null);
        }
        return new CodeException(reason(fault), machine.place(), firstRecord, machine.row, inputValues());
    }

    static String reason(Throwable fault) {
        if (fault instanceof StackOverflowError) {
            return "functions call each other too deeply, or a regular expression is too complex for this text";
        }
        if (fault instanceof OutOfMemoryError) {
            return "the code has run out of memory";
        }
        String detail = fault instanceof TenonException known ? known.getMessage() : Failures.detail(fault);
        String message = detail.isEmpty() && !(fault instanceof TenonException)
                ? "the operation cannot be done with these values"
                : detail;
        if (message.length() > MOST_CHARACTERS_SHOWN) {
            return message.substring(0, MOST_CHARACTERS_SHOWN) + "...";
        }
        return message.equals("long overflow") ? "integer overflow: the result does not fit a long" : message;
    }

    /**
     * The current input values, for an error message. The fields that the code computes with are listed before those
     * that it only copies.
     */
    private String inputValues() {
        Combinations input = machine.input;
        if (input == null || machine.row < 0) {
            return "";
        }
        Set<String> values = new LinkedHashSet<>();
        for (Operation.ReadInput read : code.read()) {
            values.add(inputValue(input, read.port(), read.field()));
        }
        for (int port = 0; port < code.mentioned().size(); port++) {
            for (int field : code.mentioned().get(port).stream().toArray()) {
                values.add(inputValue(input, port, field));
            }
        }
        return values.stream()
                .limit(MOST_VALUES_SHOWN)
                .collect(Collectors.joining(", ", "", values.size() > MOST_VALUES_SHOWN ? ", ..." : ""));
    }

    private String inputValue(Combinations from, int port, int index) {
        Field field = code.environment().inputs().get(port).field(index);
        int row = from.row(port, machine.row);
        Object value = row < 0 ? null : Values.get(field, from.batch(port).column(index), row);
        return code.spelling().fieldReference(Side.INPUT, port, field.name()) + " = " + Values.describe(value);
    }
}
