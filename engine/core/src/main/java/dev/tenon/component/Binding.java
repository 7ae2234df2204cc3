package dev.tenon.component;

import dev.tenon.data.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one checked node runs: its output schemas, its operator, and what the engine may assume of it. */
public final class Binding {
    /** What a node touches beyond its edges, from the most harmless up. */
    public enum Reach {
        LOCAL,
        SERVER,
        PROGRAM
    }

    /** Says which fields of an input matter; readers check the others but do not store them. */
    @FunctionalInterface
    public interface FieldUse {
        /** The needed fields of {@code input}, given the fields that are wanted of each output. */
        BitSet of(int input, IntFunction<BitSet> wantedOfOutput);
    }

    private final Function<OperatorContext, Operator> operator;
    private final Map<Integer, Schema> outputs = new HashMap<>();
    private final BitSet collected = new BitSet();
    private final List<WrittenFile> written = new ArrayList<>();
    private final Map<Integer, Reason> reasons = new HashMap<>();
    private @Nullable FieldUse fieldUse;
    private @Nullable Function<List<String>, Schema> foundOutput;
    private final Spread spread = new Spread();
    private Reach reach = Reach.LOCAL;
    private Supplier<Inspection> inspection = () -> Inspection.NOTHING;
    private boolean endless;
    private boolean changesServer;
    private boolean endedByCode;
    private boolean fillsTable;
    private boolean validOnPartialInput;

    private Binding(Function<OperatorContext, Operator> operator) {
        this.operator = operator;
    }

    /** The function makes a fresh operator for each run. It must be quick: files and connections open in steps. */
    public static Binding of(Function<OperatorContext, Operator> operator) {
        return new Binding(operator);
    }

    /** Sets an output's schema. Give it for port 0 even when unconnected, so that it can be previewed. */
    public Binding output(int port, Schema schema) {
        outputs.put(port, schema);
        return this;
    }

    /** Gives the first {@code count} outputs one schema. */
    public Binding outputs(int count, Schema schema) {
        for (int port = 0; port < count; port++) {
            output(port, schema);
        }
        return this;
    }

    /**
     * Says that the fields of output 0 depend on the data. The nodes downstream are then checked and started only when this
     * one has ended, and its rows wait for them in a spool. The node runs on one member of a cluster.
     *
     * @param schema makes the output's schema of {@link Operator#foundFields}
     */
    public Binding findsFields(Function<List<String>, Schema> schema) {
        foundOutput = schema;
        return this;
    }

    /** Without this, every input field is needed. */
    public Binding uses(FieldUse use) {
        fieldUse = use;
        return this;
    }

    /** Rows pass unchanged to the first {@code outputCount} outputs, and only these fields are looked at. */
    public Binding passesRows(int outputCount, BitSet fieldsRead) {
        return uses((input, wanted) -> {
            BitSet needed = (BitSet) fieldsRead.clone();
            for (int port = 0; port < outputCount; port++) {
                needed.or(wanted.apply(port));
            }
            return needed;
        });
    }

    /**
     * Says that the node reads all of this input before it emits a row, as a sort does. The input must then not be
     * endless.
     */
    public Binding collects(int input) {
        collected.set(input);
        return this;
    }

    /**
     * Says that a preview may cut input 0 short: every row that comes out is then still one that the whole input gives.
     * That holds for a filter or a sort, but not for an aggregation.
     */
    public Binding validOnPartialInput(boolean holds) {
        validOnPartialInput = holds;
        return this;
    }

    public Binding reaches(Reach farthest) {
        reach = farthest;
        return this;
    }

    /** It changes something on a server, so no preview runs it. */
    public Binding changesServer() {
        changesServer = true;
        return this;
    }

    public Binding writes(WrittenFile file) {
        written.add(file);
        return this;
    }

    /**
     * Marks a source that never ends by itself, such as a reader that follows a file. Writers downstream write as rows
     * come, and nodes that need their whole input are refused.
     */
    public Binding endless(boolean follows) {
        endless = follows;
        return this;
    }

    /**
     * Marks a source that ends when its code returns STOP. It is planned as a finite one, but a preview limits it in
     * case the code never does.
     */
    public Binding endedByCode(boolean holds) {
        endedByCode = holds;
        return this;
    }

    /** Says how to find what the node takes from its data, and what that leaves open. Only the designer calls it. */
    public Binding inspecting(Supplier<Inspection> inspector) {
        inspection = inspector;
        return this;
    }

    /** Says that the node fills a lookup table for later phases, so that a preview of those must run it first. */
    public Binding fillsTable(boolean holds) {
        fillsTable = holds;
        return this;
    }

    /** Says that an output gets rows that are set aside, and how to tell why one was. */
    public Binding setsAside(int output, Reason reason) {
        reasons.put(output, reason);
        return this;
    }

    /** Says how the work can be divided on a cluster. */
    public Binding spreads(Consumer<Spread> how) {
        how.accept(spread);
        return this;
    }

    /**
     * Says that the node has one input and handles each row without regard to any other. A preview may then stop early,
     * and a cluster may give any row to any member.
     */
    public Binding independentRows(boolean holds) {
        return validOnPartialInput(holds).spreads(how -> how.roundRobin(holds).ignoringOrder(0, holds));
    }

    public Spread spread() {
        return spread;
    }

    public Operator newOperator(OperatorContext context) {
        return operator.apply(context);
    }

    public Optional<Schema> output(int port) {
        return Optional.ofNullable(outputs.get(port));
    }

    public Map<Integer, Schema> outputs() {
        return Collections.unmodifiableMap(outputs);
    }

    /** See {@link #setsAside}. */
    public Optional<Reason> reason(int output) {
        return Optional.ofNullable(reasons.get(output));
    }

    public Optional<FieldUse> fieldUse() {
        return Optional.ofNullable(fieldUse);
    }

    /** See {@link #findsFields}. */
    public Optional<Function<List<String>, Schema>> foundOutput() {
        return Optional.ofNullable(foundOutput);
    }

    public boolean isCollected(int input) {
        return collected.get(input);
    }

    public boolean isValidOnPartialInput() {
        return validOnPartialInput;
    }

    public Reach reach() {
        return reach;
    }

    public List<WrittenFile> writtenFiles() {
        return List.copyOf(written);
    }

    public boolean isChangingServer() {
        return changesServer;
    }

    public boolean isFillingTable() {
        return fillsTable;
    }

    public boolean isEndless() {
        return endless;
    }

    public boolean isEndedByCode() {
        return endedByCode;
    }

    /** May read a file. */
    public Inspection inspect() {
        return inspection.get();
    }
}
