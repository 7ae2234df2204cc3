package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.component.spi.Databases;
import dev.tenon.data.Schema;
import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.code.Completions;
import dev.tenon.designer.code.Syntax;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.language.Contract;
import dev.tenon.language.Diagnostic;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Span;
import dev.tenon.language.editing.Editing;
import dev.tenon.plan.CodeUnit;
import dev.tenon.plan.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A setting as coloured text, with completion and its errors underlined. */
final class TextEditor implements Editor {
    /** A pause this long ends an undo step. */
    static final int PAUSE_MILLIS = 1200;

    private static final Pattern FIELD_START = Pattern.compile("\\$[\\p{L}\\d_]*$");

    private final Setting setting;
    private final CodeEditor editor;
    private @Nullable Environment environment;
    private boolean typing;

    TextEditor(Setting setting) {
        this.setting = setting;
        Attribute attribute = setting.attribute();
        editor = switch (attribute.kind()) {
            case CODE, FORMULAS -> CodeEditor.page(Syntax.CODE, attribute.label());
            case SQL -> CodeEditor.page(Syntax.SQL, attribute.label());
            case EXPRESSION -> CodeEditor.line(Syntax.CODE, attribute.label());
            default -> CodeEditor.line(Syntax.KEY, attribute.label() + " as text");
        };
        switch (attribute.kind()) {
            case CODE, FORMULAS -> editor.setPrefHeight(170);
            case SQL -> editor.setPrefHeight(110);
            default -> {}
        }
        editor.setPrompt(
                switch (attribute.kind()) {
                    case CODE, SQL, FORMULAS -> attribute.help();
                    case EXPRESSION -> "or type a condition";
                    default -> "or type $ for the fields";
                });
        editor.setId(setting.controlId());
        PauseTransition pause = Widgets.delayed(PAUSE_MILLIS, setting.open().document::endTyping);
        editor.onTyped(text -> {
            typing = true;
            setting.type(text);
            typing = false;
            pause.playFromStart();
        });
        editor.complete(() -> Optional.of(completions()));
    }

    /** Makes the button that wraps long lines. The choice is remembered, for SQL and for code apart. */
    Node wrapButton() {
        Preferences preferences = setting.open().preferences;
        boolean sql = setting.attribute().kind() == Attribute.Kind.SQL;
        String preference = sql ? "wrapSql" : "wrapCode";
        editor.wrapping().set(preferences.flag(preference, sql));
        editor.wrapping().addListener((property, before, wraps) -> preferences.put(preference, wraps));
        ToggleButton button = Widgets.styled(new ToggleButton("Wrap"), "chip");
        button.setId(setting.controlId() + "-wrap");
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setFocusTraversable(false);
        button.setTooltip(Widgets.tooltip("Wrap long lines (Alt+Z)"));
        button.selectedProperty().bindBidirectional(editor.wrapping());
        button.visibleProperty().bind(editor.visibleProperty());
        button.managedProperty().bind(editor.visibleProperty());
        return button;
    }

    /** The ports and resources that the code sees: those of the last check that compiled it, or else only the node's inputs. */
    Environment environment() {
        setting.compiled().ifPresent(unit -> environment = unit.environment());
        if (environment != null) {
            return environment;
        }
        List<Schema> inputs = IntStream.rangeClosed(0, setting.lookups())
                .mapToObj(setting::input)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        return switch (setting.attribute().kind()) {
            case CODE -> Environment.of(Contract.MAP, inputs, List.of(new Output.Inferred()));
            case FORMULAS -> Environment.of(Contract.FORMULAS, inputs, List.of(new Output.Inferred()));
            default -> Environment.of(Contract.CONDITION, inputs, List.of());
        };
    }

    @Override
    public Node view() {
        return editor;
    }

    @Override
    public void refresh() {
        if (typing) {
            return;
        }
        editor.setText(setting.written());
        if (setting.open().checker.isCurrent()) {
            editor.underline(errors());
        }
    }

    @Override
    public void goTo(int line) {
        editor.goTo(line);
    }

    /** Where a parameter has changed the compiled text, the whole line is marked. */
    private List<Span> errors() {
        String text = editor.text();
        CodeUnit unit = setting.compiled().orElse(null);
        if (unit == null) {
            return setting.problems().stream()
                    .filter(Problem::stopsRun)
                    .map(problem -> new Span(0, text.length()))
                    .limit(1)
                    .toList();
        }
        return unit.program().diagnostics().stream()
                .filter(Diagnostic::isError)
                .map(found -> unit.code().equals(text)
                        ? new Span(found.offset(), found.offset() + found.length())
                        : line(text, found.line()))
                .toList();
    }

    private static Span line(String text, int number) {
        int start = text.lines()
                .limit(Math.max(0, number - 1))
                .mapToInt(line -> line.length() + 1)
                .sum();
        int end = text.indexOf('\n', start);
        return new Span(start, end < 0 ? text.length() : end);
    }

    private Completions.Source completions() {
        Environment known = environment();
        Attribute.Kind kind = setting.attribute().kind();
        if (kind == Attribute.Kind.CODE || kind == Attribute.Kind.EXPRESSION || kind == Attribute.Kind.FORMULAS) {
            return (text, offset) -> Editing.completions(text, known, offset);
        }
        List<Databases.Table> tables = kind == Attribute.Kind.SQL
                ? setting.open().tables.getOrDefault(TablePicker.connection(setting), List.of())
                : List.of();
        return (text, offset) -> {
            Matcher start = FIELD_START.matcher(text).region(0, offset);
            return !start.find()
                    ? SqlCompletions.at(text, offset, tables)
                    : known.inputs().stream()
                            .flatMap(schema -> schema.fields().stream())
                            .filter(field -> field.name()
                                    .regionMatches(
                                            true,
                                            0,
                                            start.group(),
                                            1,
                                            start.group().length() - 1))
                            .map(field -> new Editing.Completion(
                                    Editing.Completion.Kind.FIELD,
                                    field.name(),
                                    field.typeName(),
                                    "",
                                    KeyText.reference(field.name()),
                                    new Span(start.start(), offset)))
                            .distinct()
                            .toList();
        };
    }
}
