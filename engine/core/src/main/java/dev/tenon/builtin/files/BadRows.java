package dev.tenon.builtin.files;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.ColumnEvidence;
import dev.tenon.data.text.Notation;
import dev.tenon.data.text.Spaces;
import java.nio.file.Path;
import java.util.List;

/** What a reader does with a row that it cannot read, as its {@code dataPolicy} says. */
public final class BadRows {
    public static final Attribute POLICY = Attribute.of(
                    "dataPolicy",
                    "Bad rows",
                    Attribute.Kind.CHOICE,
                    "strict fails the run; controlled sends the row to output 1; lenient counts and skips it.")
            .byDefault("strict")
            .choice("strict", "Fail")
            .choice("controlled", "To output 1")
            .choice("lenient", "Skip")
            .decidesRows()
            .with(Attribute.Trait.KEEPS_FIELDS)
            .opensOutput("controlled", 1);
    public static final Attribute MOST = Attribute.of(
                    "maxErrorCount",
                    "Most bad rows",
                    Attribute.Kind.INTEGER,
                    "With bad rows going to output 1, give the most that a run may have; one more fails it. Without it, no limit.")
            .advanced()
            .with(Attribute.Trait.KEEPS_FIELDS);

    public static final Schema SCHEMA = Schema.of(
            "BadRow",
            List.of(
                    Field.of("file", FieldType.STRING),
                    Field.of("line", FieldType.LONG),
                    Field.of("field", FieldType.STRING),
                    Field.of("error", FieldType.STRING),
                    Field.of("row", FieldType.STRING)));
    private static final int LOGGED = 5;

    /**
     * One bad row.
     *
     * @param field empty if the row as a whole is at fault
     * @param row the row as text
     * @param answers if the value is sound but can be read in two ways, the ways to settle that; else empty
     */
    public record Fault(long line, String field, String error, String row, List<Question.Answer> answers) {
        public Fault(long line, String field, String error, String row) {
            this(line, field, error, row, List.of());
        }

        public static Fault ofValue(long line, Field field, String text, BadValue reason, String row) {
            String remedy = ColumnEvidence.isMarker(Spaces.trim(text))
                    ? "; if it means no value, set nullValues=" + Values.quoted(Spaces.trim(text))
                    : "";
            return new Fault(
                    line,
                    field.name(),
                    Values.quoted(text) + " " + reason.getMessage() + remedy,
                    row,
                    reason.isAmbiguous() ? Notation.answers(field.type().isNumeric()) : List.of());
        }

        public Fault linesFurther(long lines) {
            return new Fault(line + lines, field, error, row, answers);
        }

        public String describe(Object file) {
            return file + ", line " + line + (field.isEmpty() ? "" : ", field " + Values.quoted(field)) + ": " + error;
        }
    }

    /**
     * A reader's settings for bad rows.
     *
     * @param most the bad rows that a run may have
     */
    public record Policy(String name, long most) {
        /** A limit needs one count, so the members of a cluster cannot share the files then. */
        public boolean hasLimit() {
            return most < Long.MAX_VALUE;
        }
    }

    private final String policy;
    private final long most;
    private final OperatorContext context;
    private long count;

    public BadRows(Policy policy, OperatorContext context) {
        this.policy = policy.name;
        this.most = policy.most;
        this.context = context;
    }

    /** The node's policy, checked against its edges. */
    public static Policy policy(Binder binder) {
        String policy = binder.settings().choice(POLICY);
        if (binder.isConnected(1) && !policy.equals("controlled")) {
            binder.report(Level.WARNING, POLICY, "output 1 gets rows only with dataPolicy=\"controlled\"");
        }
        long most = binder.settings().number(MOST, -1, -1);
        if (most >= 0 && policy.equals("lenient")) {
            binder.report(Level.WARNING, MOST, "it counts only with dataPolicy=\"controlled\"");
        }
        return new Policy(policy, most >= 0 && policy.equals("controlled") ? most : Long.MAX_VALUE);
    }

    public void handle(Path file, List<Fault> faults) {
        if (faults.isEmpty()) {
            return;
        }
        if (policy.equals("strict")) {
            throw failure(file, faults.get(0));
        }
        // A value that can be read in two ways is not a bad row but a question for the user, so it fails the run under
        // every policy.
        faults.stream().filter(fault -> !fault.answers.isEmpty()).findFirst().ifPresent(fault -> {
            throw failure(file, fault);
        });
        if (faults.size() > most - count) {
            throw new TenonException(
                    "there are more than " + most + " bad rows, the limit that maxErrorCount sets; the next is "
                            + faults.get((int) (most - count)).describe(file));
        }
        boolean sent = policy.equals("controlled") && context.isConnected(1);
        context.losses().skipped(sent ? 0 : faults.size());
        BatchBuilder rows = new BatchBuilder(SCHEMA);
        for (Fault fault : faults) {
            if (count++ < LOGGED && !sent) {
                context.log(Level.WARNING, "skipped " + fault.describe(file));
            }
            if (policy.equals("controlled") && context.takesRows(1)) {
                rows.addValues(
                        file.toString(),
                        fault.line,
                        fault.field.isEmpty() ? null : fault.field,
                        fault.error,
                        fault.row);
            }
        }
        context.emit(1, rows.take());
    }

    private static TenonException failure(Path file, Fault fault) {
        String message = fault.describe(file);
        return fault.answers.isEmpty()
                ? new TenonException(message
                        + (TotalRow.isLabelled(fault.row) ? ". If it is a row of totals, set skipFooterRows" : ""))
                : new Question(message, "", fault.answers).failure();
    }

    /** Call it after the last row. */
    public void summarize() {
        if (count > 0) {
            context.log(Level.WARNING, count + (count == 1 ? " bad row was" : " bad rows were") + " left out");
        }
    }

    public long count() {
        return count;
    }
}
