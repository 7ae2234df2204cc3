package dev.tenon.designer.inspector;

import dev.tenon.component.text.Formulas;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.code.Completions;
import dev.tenon.designer.code.Syntax;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.Previewer;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Diagnostic;
import dev.tenon.language.Environment;
import dev.tenon.language.Span;
import dev.tenon.language.editing.Editing;
import dev.tenon.plan.CodeUnit;
import dev.tenon.runtime.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Formulas as cards with a name, an expression and the first results. Text that cards cannot show is edited as it is. */
final class FormulasEditor extends Form {
    private static final String NEW_NAME = "result";
    private static final int RESULTS = 4;
    private static final int LONGEST_RESULT = 24;

    private final Setting setting;
    private final TextEditor text;
    private final RowsEditor cards = new RowsEditor(() -> this.lines.size(), Card::new);
    private final Button adder = Widgets.link("+ Add formula", this::addLine);
    private final Button switcher = Widgets.link("", this::switchView);

    /** What the cards show. A node without formulas gets an empty one to type into. */
    private List<Formulas.Line> lines = List.of();

    private boolean asText;

    FormulasEditor(Setting setting) {
        this.setting = setting;
        this.text = new TextEditor(setting);
        adder.setId("add-formula");
        switcher.setId("switch-formulas");
        add(
                Controls.titled(
                        setting.attribute().label(),
                        Widgets.column(cards.view(), text.view()),
                        text.wrapButton(),
                        switcher,
                        adder),
                cards,
                text);
    }

    @Override
    public void refresh() {
        Optional<Formulas> formulas = Formulas.parse(setting.written());
        asText |= formulas.isEmpty();
        lines = asText
                ? List.of()
                : formulas.map(Formulas::lines)
                        .filter(all -> !all.isEmpty())
                        .orElseGet(() -> List.of(newLine(List.of())));
        Widgets.show(text.view(), asText);
        Widgets.show(adder, !asText);
        switcher.setText(asText ? "Show as list" : "Edit as text");
        switcher.setDisable(formulas.isEmpty());
        super.refresh();
    }

    @Override
    public boolean showsProblems() {
        return !asText && (unit().isPresent() || setting.written().isBlank());
    }

    @Override
    public void goTo(int line) {
        if (asText) {
            text.goTo(line);
        } else {
            cards.row(Math.max(0, Math.min(line, cards.size()) - 1)).goTo(0);
        }
    }

    private void switchView() {
        asText = !asText;
        // The form around this editor lists the problems only while the text is shown.
        setting.open().checker.check();
        refresh();
    }

    private void addLine() {
        setting.set(new Formulas(lines).with(newLine(lines)).text());
        Platform.runLater(() -> ((Card) cards.row(cards.size() - 1)).name.requestFocus());
    }

    private Formulas.Line newLine(List<Formulas.Line> others) {
        List<String> taken = Stream.concat(
                        inputNames().stream(), others.stream().map(Formulas.Line::field))
                .toList();
        return new Formulas.Line(TransformText.freeName(NEW_NAME, "", taken), "");
    }

    private List<String> inputNames() {
        return setting.input(0).map(Schema::names).orElse(List.of());
    }

    private Optional<CodeUnit> unit() {
        return setting.open().checker.code(setting.node(), setting.attribute().name());
    }

    private String with(int index, Formulas.@Nullable Line line) {
        List<Formulas.Line> changed = new ArrayList<>(lines);
        if (line == null) {
            changed.remove(index);
        } else {
            changed.set(index, line);
        }
        return new Formulas(changed).text();
    }

    /** The formula at one position. */
    private final class Card implements Editor {
        private final int index;
        private final TextField name = new TextField();
        private final CodeEditor expression = CodeEditor.line(Syntax.CODE, "Expression");
        private final Label results = Widgets.growing(Widgets.label("", "formula-results"));
        private final Label remark = Widgets.paragraph("", "small", "muted", SteadyScroll.MESSAGE);
        private final VBox view;
        private final Editor naming;
        private boolean typing;

        Card(int index) {
            this.index = index;
            name.setId("formula-name-" + index);
            name.setAccessibleText("Name of formula " + (index + 1));
            naming = Controls.committed(name, () -> line().field(), typed -> rename(typed.strip()));
            expression.setId("formula-" + index);
            expression.setPrompt("Start typing a field or a function");
            PauseTransition pause = Widgets.delayed(TextEditor.PAUSE_MILLIS, setting.open().document::endTyping);
            expression.onTyped(typed -> {
                typing = true;
                setting.type(with(index, new Formulas.Line(line().field(), typed.replaceAll("[\r\n]", " "))));
                typing = false;
                pause.playFromStart();
            });
            expression.complete(() -> Optional.of(completions()));
            results.setId("formula-results-" + index);
            Button remove = Widgets.iconButton(Feather.X, "Remove this formula", () -> setting.set(with(index, null)));
            remove.setId("remove-formula-" + index);
            remove.setFocusTraversable(false);
            view = Widgets.styled(
                    Widgets.column(Widgets.row(name, Widgets.label("=", "muted"), results, remove), expression, remark),
                    "card",
                    "formula");
        }

        @Override
        public Node view() {
            return view;
        }

        @Override
        public void goTo(int line) {
            expression.requestFocus();
        }

        @Override
        public void refresh() {
            if (typing) {
                return;
            }
            naming.refresh();
            expression.setText(line().expression());
            if (setting.open().checker.isCurrent()) {
                showFaults();
            }
            showResults();
        }

        private Formulas.Line line() {
            return lines.get(index);
        }

        /** Later formulas and the nodes downstream follow a field that this formula adds. */
        private void rename(String to) {
            if (index >= lines.size() || to.isEmpty() || to.equals(line().field())) {
                FormulasEditor.this.refresh();
                return;
            }
            String from = line().field();
            PortRef output = new PortRef(setting.node(), 0);
            List<String> others = Stream.concat(
                            inputNames().stream(),
                            IntStream.range(0, lines.size())
                                    .filter(other -> other != index)
                                    .mapToObj(other -> lines.get(other).field()))
                    .toList();
            boolean ownField =
                    others.stream().noneMatch(other -> other.equalsIgnoreCase(from) || other.equalsIgnoreCase(to));
            if (ownField
                    && setting.open()
                            .checker
                            .output(output)
                            .filter(schema -> schema.names().contains(from))
                            .isPresent()) {
                setting.open().renameField(output, from, to, setting.open()::report);
            } else {
                setting.set(with(index, new Formulas.Line(to, line().expression())));
            }
        }

        /** The code up to this formula decides what is offered, so that earlier results are and later ones are not. */
        private Completions.Source completions() {
            Environment environment = text.environment();
            String before = new Formulas(lines.subList(0, index))
                    .with(new Formulas.Line(line().field(), ""))
                    .text();
            return (typed, offset) ->
                    Editing.completions(before + typed, environment, before.length() + offset).stream()
                            .filter(offer -> offer.replaces().start() >= before.length()
                                    && offer.kind() != Editing.Completion.Kind.KEYWORD
                                    && !offer.label().equals("transform"))
                            .map(offer -> new Editing.Completion(
                                    offer.kind(),
                                    offer.label(),
                                    offer.detail(),
                                    offer.help(),
                                    offer.text(),
                                    new Span(
                                            offer.replaces().start() - before.length(),
                                            offer.replaces().end() - before.length())))
                            .toList();
        }

        private void showFaults() {
            List<String> written = setting.written().lines().toList();
            int number = IntStream.range(0, written.size())
                    .filter(at -> !written.get(at).isBlank())
                    .skip(index)
                    .findFirst()
                    .orElse(-1);
            int start = number < 0
                    ? 0
                    : written.get(number).length() - line().expression().length();
            List<Diagnostic> faults = unit().stream()
                    .flatMap(unit -> unit.program().diagnostics().stream())
                    .filter(found ->
                            found.line() == number + 1 && !line().expression().isBlank())
                    .toList();
            expression.underline(faults.stream()
                    .map(found -> new Span(
                            Math.max(0, found.column() - 1 - start), found.column() - 1 - start + found.length()))
                    .toList());
            boolean replaces = inputNames().stream().anyMatch(line().field()::equalsIgnoreCase);
            Widgets.say(
                    remark,
                    faults.stream()
                            .map(Diagnostic::message)
                            .findFirst()
                            .orElse(replaces ? "Replaces the input's field of this name." : ""));
            Widgets.state(remark, "failed", !faults.isEmpty());
        }

        /** They come from the preview, which has only the last result of each name. */
        private void showResults() {
            Previewer previewer = setting.open().previewer;
            Sample sample = previewer.output().equals(Optional.of(new PortRef(setting.node(), 0)))
                    ? previewer.rows().sample()
                    : null;
            boolean replacedLater = lines.stream()
                    .skip(index + 1L)
                    .anyMatch(later -> later.field().equalsIgnoreCase(line().field()));
            int field = sample == null || replacedLater || line().expression().isBlank()
                    ? -1
                    : sample.schema().indexOf(line().field());
            results.setText(
                    sample == null || field < 0
                            ? ""
                            : IntStream.range(0, Math.min(RESULTS, sample.rows().size()))
                                    .mapToObj(row -> Values.text(Values.get(
                                            sample.schema().field(field),
                                            sample.rows().column(field),
                                            row)))
                                    .map(value -> value.length() > LONGEST_RESULT
                                            ? value.substring(0, LONGEST_RESULT) + "…"
                                            : value)
                                    .collect(Collectors.joining(" · "))
                                    .replace('\n', ' '));
            Widgets.state(results, "outdated", previewer.rows().state() != ShownRows.State.READY);
        }
    }
}
