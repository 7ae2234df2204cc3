package dev.tenon.designer.code;

import dev.tenon.designer.ui.Widgets;
import java.util.List;
import java.util.regex.Pattern;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** Finds text in an editor, in any letter case. */
final class FindBar extends HBox {
    private final CodeArea area;
    private final TextField query = Widgets.growing(new TextField());
    private final Label outcome = Widgets.label("", "muted", "small");

    FindBar(CodeArea area) {
        this.area = area;
        getStyleClass().addAll("row", "find-bar");
        query.setPromptText("Find");
        query.setAccessibleText("Find in the text");
        query.textProperty().addListener(text -> find(0));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                find(event.isShiftDown() ? -1 : 1);
                event.consume();
            } else if (event.getCode() == KeyCode.ESCAPE) {
                close();
                event.consume();
            }
        });
        getChildren()
                .addAll(
                        query,
                        outcome,
                        Widgets.iconButton(Feather.CHEVRON_UP, "Previous match", () -> find(-1)),
                        Widgets.iconButton(Feather.CHEVRON_DOWN, "Next match", () -> find(1)),
                        Widgets.iconButton(Feather.X, "Close", this::close));
        Widgets.show(this, false);
    }

    void open() {
        Widgets.show(this, true);
        query.requestFocus();
        query.selectAll();
    }

    private void close() {
        area.requestFocus();
        Widgets.show(this, false);
    }

    private void find(int step) {
        List<Integer> starts = query.getText().isEmpty()
                ? List.of()
                : Pattern.compile(query.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(area.getText())
                        .results()
                        .map(java.util.regex.MatchResult::start)
                        .toList();
        if (starts.isEmpty()) {
            outcome.setText(query.getText().isEmpty() ? "" : "none");
            return;
        }
        int here = area.getSelection().getStart();
        int passed = (int) starts.stream()
                .filter(start -> step > 0 ? start <= here : start < here)
                .count();
        int index = Math.floorMod(step < 0 ? passed - 1 : passed, starts.size());
        area.selectRange(starts.get(index), starts.get(index) + query.getLength());
        area.requestFollowCaret();
        outcome.setText((index + 1) + " of " + starts.size());
    }
}
