package dev.tenon.designer.code;

import dev.tenon.designer.model.Background;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.language.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.util.UndoUtils;
import org.jspecify.annotations.Nullable;

/** Coloured text with error marks and completion. Undo is its document's, so it keeps no history of its own. */
public final class CodeEditor extends VBox {
    /** The style class of an editor for many lines. */
    public static final String PAGE = "page";

    /** Longer texts are coloured in the background. */
    private static final int QUICK_LENGTH = 8000;

    private static final double LINE_HEIGHT = 17;

    private final CodeArea area = new CodeArea();
    private final Syntax syntax;
    private final boolean lines;
    private final Completions completions = new Completions(area);
    private final Indentation indentation = new Indentation(area);
    private final FindBar findBar = new FindBar(area);
    private Consumer<String> typed = text -> {};
    private @Nullable StyleSpans<Collection<String>> colours;
    private List<Span> errors = List.of();
    private List<Integer> brackets = List.of();
    private boolean replacing;
    private boolean tabLeaves;

    /** The last key was Alt+Z, whose letter some systems would also type. */
    private boolean wrapKey;

    private CodeEditor(Syntax syntax, String name, boolean lines) {
        this.syntax = syntax;
        this.lines = lines;
        getStyleClass().add("code-editor");
        area.setAccessibleText(name);
        area.setUndoManager(UndoUtils.noOpUndoManager());
        area.textProperty().addListener((property, before, text) -> textChanged(text));
        area.caretPositionProperty().addListener((property, before, caret) -> Platform.runLater(this::matchBrackets));
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        area.addEventFilter(KeyEvent.KEY_TYPED, this::keyTyped);
        area.focusedProperty().addListener((property, before, focused) -> matchBrackets());
    }

    /** For many lines, with line numbers and find. */
    public static CodeEditor page(Syntax syntax, String name) {
        CodeEditor editor = new CodeEditor(syntax, name, true);
        editor.area.setParagraphGraphicFactory(
                LineNumberFactory.get(editor.area, digits -> "%" + Math.max(2, digits) + "s", null, null));

        editor.getStyleClass().add(PAGE);
        VirtualizedScrollPane<CodeArea> scrolling = new VirtualizedScrollPane<>(editor.area);
        setVgrow(scrolling, Priority.ALWAYS);
        editor.getChildren().addAll(editor.findBar, scrolling);
        return editor;
    }

    /** For a key or an expression: it wraps, grows with its text, and Tab goes on to the next control. */
    public static CodeEditor line(Syntax syntax, String name) {
        CodeEditor editor = new CodeEditor(syntax, name, false);
        editor.getStyleClass().add("single");
        editor.area.setWrapText(true);
        editor.area.setPrefHeight(LINE_HEIGHT);
        editor.area.totalHeightEstimateProperty().addListener((property, before, height) -> {
            if (height != null) {
                Platform.runLater(
                        () -> editor.area.setPrefHeight(Math.max(LINE_HEIGHT, Math.min(height, 8 * LINE_HEIGHT))));
            }
        });
        editor.setMinHeight(USE_PREF_SIZE);
        editor.getChildren().add(editor.area);
        return editor;
    }

    public String text() {
        return area.getText();
    }

    /** Changes only the part that differs, so that the caret and the view stay where they are. */
    public void setText(String wanted) {
        String text = wanted.replace("\r\n", "\n").replace('\r', '\n');
        String old = area.getText();
        if (text.equals(old)) {
            return;
        }
        int limit = Math.min(old.length(), text.length());
        int head = 0;
        while (head < limit && old.charAt(head) == text.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (tail < limit - head && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
            tail++;
        }
        replacing = true;
        area.replaceText(head, old.length() - tail, text.substring(head, text.length() - tail));
        replacing = false;
        if (old.isEmpty()) {
            area.moveTo(0);
            area.showParagraphAtTop(0);
        }
    }

    /** The listener hears of the user's changes, not of {@link #setText}. */
    public void onTyped(Consumer<String> listener) {
        typed = listener;
    }

    /** For text that belongs to no document. */
    public void keepOwnHistory() {
        area.setUndoManager(UndoUtils.plainTextUndoManager(area));
    }

    /** What the editor says while it is empty. */
    public void setPrompt(String text) {
        area.setPlaceholder(Widgets.label(text, "wrapped", "code-prompt"), Pos.TOP_LEFT);
    }

    /** Whether long lines are wrapped. Alt+Z switches it in a page. */
    public BooleanProperty wrapping() {
        return area.wrapTextProperty();
    }

    public void setEditable(boolean editable) {
        area.setEditable(editable);
    }

    public void complete(Supplier<Optional<Completions.Source>> sources) {
        completions.use(sources);
    }

    public void underline(List<Span> spans) {
        if (!spans.equals(errors)) {
            errors = spans;
            paint();
        }
    }

    /** Shows a line, counted from 1, with the caret at its first word. */
    public void goTo(int line) {
        int paragraph = Math.max(0, Math.min(line, area.getParagraphs().size()) - 1);
        String text = area.getText(paragraph);
        area.moveTo(paragraph, text.length() - text.stripLeading().length());
        area.showParagraphAtTop(Math.max(0, paragraph - 3));
        area.requestFocus();
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }

    private void textChanged(String text) {
        errors = List.of();
        brackets = List.of();
        colours = null;
        if (!replacing) {
            typed.accept(text);
        }
        // Styles cannot be set while the area is still announcing a change.
        if (text.length() <= QUICK_LENGTH) {
            Platform.runLater(() -> colour(text, syntax.colours(text)));
        } else {
            Background.run(() -> syntax.colours(text), spans -> colour(text, spans), message -> {});
        }
    }

    private void colour(String text, StyleSpans<Collection<String>> spans) {
        if (text.equals(area.getText())) {
            colours = spans;
            paint();
        }
    }

    private void matchBrackets() {
        List<Integer> pair = area.isFocused() && area.isEditable() && syntax != Syntax.XML
                ? Brackets.pair(
                        area.getText(),
                        area.getCaretPosition(),
                        at -> Collections.disjoint(area.getStyleOfChar(at), List.of("code-string", "code-comment")))
                : List.of();
        if (!pair.equals(brackets)) {
            brackets = pair;
            paint();
        }
    }

    private void paint() {
        StyleSpans<Collection<String>> spans = colours;
        if (spans == null || area.getLength() == 0) {
            return;
        }
        for (Span error : errors) {
            int start = Math.min(error.start(), area.getLength() - 1);
            spans = marked(spans, start, Math.max(start + 1, Math.min(error.end(), area.getLength())), "code-error");
        }
        for (int bracket : brackets) {
            spans = marked(spans, bracket, bracket + 1, "code-bracket");
        }
        area.setStyleSpans(0, spans);
    }

    private static StyleSpans<Collection<String>> marked(
            StyleSpans<Collection<String>> spans, int start, int end, String style) {
        StyleSpans<Collection<String>> mark = new StyleSpansBuilder<Collection<String>>()
                .add(List.of(), start)
                .add(List.of(style), end - start)
                .create();
        return spans.overlay(
                mark,
                (below, above) -> Stream.concat(below.stream(), above.stream()).toList());
    }

    private void pressed(KeyEvent event) {
        KeyCode code = event.getCode();
        boolean leave = tabLeaves || !lines || !area.isEditable() || event.isControlDown();
        tabLeaves = code == KeyCode.ESCAPE || (tabLeaves && code.isModifierKey());
        wrapKey = code == KeyCode.Z && event.isAltDown() && !event.isControlDown() && lines;
        if (code == KeyCode.F && event.isShortcutDown() && lines) {
            findBar.open();
        } else if (wrapKey) {
            area.setWrapText(!area.isWrapText());
        } else if (code == KeyCode.TAB && leave) {
            leave(event.isShiftDown());
        } else if (!area.isEditable()) {
            return;
        } else if (code == KeyCode.TAB) {
            indentation.tab(event.isShiftDown());
        } else if (code == KeyCode.SPACE && event.isControlDown()) {
            completions.offer();
        } else if (code == KeyCode.ENTER) {
            if (lines) {
                indentation.newLine();
            }
        } else {
            if (code == KeyCode.BACK_SPACE && completions.isShowing()) {
                Platform.runLater(completions::offer);
            }
            return;
        }
        area.requestFollowCaret();
        event.consume();
    }

    /** The text area would take Tab as text, so the focus is moved by hand. */
    private void leave(boolean back) {
        List<Node> stops = new ArrayList<>();
        collectStops(getScene().getRoot(), stops);
        stops.get(Math.floorMod(stops.indexOf(area) + (back ? -1 : 1), stops.size()))
                .requestFocus();
    }

    private static void collectStops(Node node, List<Node> stops) {
        if (node.isVisible() && !node.isDisabled()) {
            if (node.isFocusTraversable()) {
                stops.add(node);
            }
            if (node instanceof Parent parent) {
                parent.getChildrenUnmodifiable().forEach(child -> collectStops(child, stops));
            }
        }
    }

    private void keyTyped(KeyEvent event) {
        if (wrapKey) {
            wrapKey = false;
            event.consume();
            return;
        }
        if (event.getCharacter().isEmpty() || event.isShortcutDown() || !area.isEditable()) {
            return;
        }
        char character = event.getCharacter().charAt(0);
        if (character == '}') {
            indentation.beforeClosingBrace();
        }
        if (isInName(character)) {
            Platform.runLater(this::offerInName);
        } else if (!Character.isISOControl(character)) {
            completions.hide();
        }
    }

    /** Further keys may have ended the name by the time that this runs. */
    private void offerInName() {
        int caret = area.getCaretPosition();
        if (caret > 0 && isInName(area.getText(caret - 1, caret).charAt(0))) {
            completions.offer();
        }
    }

    private static boolean isInName(char character) {
        return Character.isLetterOrDigit(character) || "._$".indexOf(character) >= 0;
    }
}
