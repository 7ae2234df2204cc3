package dev.tenon.designer.code;

import org.fxmisc.richtext.CodeArea;

/** Enter keeps the indentation, a closing brace takes one level back, and Tab and Shift+Tab move whole lines. */
final class Indentation {
    private static final String LEVEL = "  ";

    private final CodeArea area;

    Indentation(CodeArea area) {
        this.area = area;
    }

    void newLine() {
        String before = lineBeforeCaret();
        String indent =
                before.substring(0, before.length() - before.stripLeading().length());
        area.replaceSelection("\n" + indent + (before.stripTrailing().endsWith("{") ? LEVEL : ""));
    }

    void beforeClosingBrace() {
        String before = lineBeforeCaret();
        if (before.isBlank() && before.endsWith(LEVEL)) {
            area.deleteText(area.getCaretPosition() - LEVEL.length(), area.getCaretPosition());
        }
    }

    void tab(boolean back) {
        if (!back && !area.getSelectedText().contains("\n")) {
            area.replaceSelection(LEVEL);
            return;
        }
        int start = area.getText().lastIndexOf('\n', area.getSelection().getStart() - 1) + 1;
        int end = area.getSelection().getEnd();
        boolean selected = area.getSelection().getLength() > 0;
        String moved = area.getText(start, end).replaceAll(back ? "(?m)^ {1,2}" : "(?m)^", back ? "" : LEVEL);
        area.replaceText(start, end, moved);
        if (selected) {
            area.selectRange(start, start + moved.length());
        }
    }

    private String lineBeforeCaret() {
        return area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    }
}
