package dev.tenon.language.compiler;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.language.CodeWatch;
import dev.tenon.language.Contract;
import dev.tenon.language.Diagnostic;
import dev.tenon.language.Environment;
import dev.tenon.language.FieldAssignment;
import dev.tenon.language.FieldReference;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.bytecode.ClassGenerator;
import dev.tenon.language.check.CheckResult;
import dev.tenon.language.check.ColumnCopies;
import dev.tenon.language.check.CompletionProbe;
import dev.tenon.language.check.TypeChecker;
import dev.tenon.language.machine.ErrorActions;
import dev.tenon.language.machine.Executable;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.RunningCode;
import dev.tenon.language.machine.WatchedCode;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checked code. Its class is generated when the first instance is asked for, and only if it needs one. */
final class CheckedProgram implements Program {
    private static final int MOST_DIAGNOSTICS = 200;

    private final Environment environment;
    private final Spelling spelling;
    private final Sources sources;
    private final CheckResult checked;
    private final List<Diagnostic> diagnostics;
    private final List<BitSet> fieldsRead = new ArrayList<>();
    private @Nullable Executable executable;

    CheckedProgram(String code, Environment environment) {
        this(code, environment, false);
    }

    private CheckedProgram(String code, Environment environment, boolean noting) {
        this.environment = environment;
        this.spelling = Spelling.of(code);
        this.sources = new Sources(code);
        this.checked = noting
                ? TypeChecker.checkNoting(sources, spelling, environment)
                : TypeChecker.check(sources, spelling, environment, new CompletionProbe(-1));
        List<Fault> faults = new ArrayList<>(checked.faults());
        try {
            errorActions();
        } catch (TenonException e) {
            faults.add(new Fault(new Span(0, 0), e.getMessage()));
        }
        this.diagnostics = faults.stream()
                .limit(MOST_DIAGNOSTICS)
                .map(sources::diagnostic)
                .distinct()
                .sorted(Comparator.comparingInt(Diagnostic::offset))
                .toList();
        environment.inputs().forEach(input -> fieldsRead.add(new BitSet()));
        reads().forEach(read -> fieldsRead.get(read.port()).set(read.field()));
    }

    @Override
    public Spelling spelling() {
        return spelling;
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    @Override
    public Optional<Schema> output(int port) {
        return Optional.ofNullable(
                port < checked.outputs().size() ? checked.outputs().get(port) : null);
    }

    @Override
    public BitSet fieldsRead(int input) {
        return input < fieldsRead.size() ? (BitSet) fieldsRead.get(input).clone() : new BitSet();
    }

    @Override
    public boolean isStateless() {
        return checked.stateless();
    }

    @Override
    public boolean defines(String entry) {
        return checked.functions().contains(entry);
    }

    @Override
    public List<FieldReference> fieldReferences() {
        return checked.references();
    }

    @Override
    public List<FieldReference> indirectReferences() {
        return checked.indirectReferences();
    }

    @Override
    public List<FieldAssignment> assignments() {
        return checked.assignments();
    }

    @Override
    public Instance instantiate(Host host) {
        if (hasErrors()) {
            throw new TenonException(diagnostics.get(0).toString());
        }
        CodeWatch watch = host.codeWatch();
        if (watch != null && watch.follows(this)) {
            return new WatchedCode(
                    Compiler.onDeepStack(() -> new CheckedProgram(sources.code(), environment, true).link()),
                    host,
                    watch);
        }
        return new RunningCode(executable(), host);
    }

    private synchronized Executable executable() {
        if (executable == null) {
            executable = Compiler.onDeepStack(this::link);
        }
        return executable;
    }

    private Executable link() {
        Unit unit = checked.unit();
        ColumnCopies copies = new ColumnCopies(checked, environment.contract());
        List<Operation.ReadInput> reads = reads();
        OptionalInt fixed = copies.fixedResult();
        Supplier<Machine> machines = fixed.isPresent() && unit.entries().size() == 1
                ? () -> new FixedResult(fixed.getAsInt())
                : ClassGenerator.generate(unit);
        return new Executable(
                environment,
                spelling,
                sources,
                errorActions(),
                copies.plans(),
                reads,
                fieldsRead,
                List.copyOf(unit.entries().keySet()),
                unit.globals(),
                fixed,
                machines);
    }

    private ErrorActions errorActions() {
        return new ErrorActions(
                environment.errorActions(), environment.contract().kind() == Contract.Kind.JOIN);
    }

    private List<Operation.ReadInput> reads() {
        List<Operation.ReadInput> bySlot = new ArrayList<>();
        for (int port = 0; port < environment.inputs().size(); port++) {
            for (int field = 0; field < environment.inputs().get(port).size(); field++) {
                bySlot.add(new Operation.ReadInput(port, field, bySlot.size()));
            }
        }
        BitSet slots = new BitSet();
        for (Routine routine : checked.unit().routines()) {
            routine.body().walk(node -> {
                if (node.operation() instanceof Operation.ReadInput read) {
                    slots.set(read.slot());
                } else if (node.invokes(Machine.class, "textEquals") || node.invokes(Machine.class, "isNullInput")) {
                    slots.set((Integer) requireNonNull(node.operand(1).value()));
                }
            });
        }
        return slots.stream().mapToObj(bySlot::get).toList();
    }

    /** Stands in for code that does nothing but copy fields. */
    private static final class FixedResult extends Machine {
        private final int result;

        FixedResult(int result) {
            this.result = result;
        }

        @Override
        public long run(int entry) {
            return result;
        }
    }
}
