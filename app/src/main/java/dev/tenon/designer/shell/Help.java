package dev.tenon.designer.shell;

import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Finder;
import dev.tenon.language.editing.Editing;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Group;

/** Reference lists, searched in the finder. */
final class Help {
    private static final List<List<String>> CANVAS_KEYS = List.of(
            List.of("Go to the next node", "Arrows"),
            List.of("Go to a node's edge", "Alt+Arrows"),
            List.of("Move the selection", "Shift+Arrows"),
            List.of("Edit the selection", "Enter"),
            List.of("Go to the next part of the window", "F6"),
            List.of("Add a component by name", "Double-click"),
            List.of("Pan", "Wheel, right drag or Space+drag"),
            List.of("Zoom at the pointer", "Ctrl+wheel"),
            List.of("Complete in code", "Ctrl+Space"),
            List.of("Find in code", "Ctrl+F"),
            List.of("Wrap long lines of code", "Alt+Z"),
            List.of("Leave the code editor", "Esc, then Tab"));

    private Help() {}

    static void showKeys(Shell shell) {
        Stream<Finder.Entry> keys = CANVAS_KEYS.stream().map(key -> Finder.Entry.of(key.get(0), key.get(1), () -> {}));
        show(
                shell,
                "Find a key",
                Stream.concat(keys, shell.menus.entries().stream()).toList());
    }

    static void showFunctions(Shell shell) {
        OpenGraph open = shell.current();
        Background.run(
                Editing::functions,
                functions -> show(
                        shell,
                        "Find a function",
                        functions.stream()
                                .map(function -> new Finder.Entry(
                                        function.exampleCode(),
                                        function.exampleResult()
                                                .map("→ "::concat)
                                                .orElse(function.group()),
                                        function.group() + " " + function.help(),
                                        Group::new,
                                        () -> open.notice.set(Notice.info(String.join(";  ", function.signatures())
                                                + "\n" + function.help() + " For example: " + function.exampleCode()))))
                                .toList()),
                open::report);
    }

    private static void show(Shell shell, String prompt, List<Finder.Entry> entries) {
        shell.finder().open(prompt, entries, new Point2D(shell.getWidth() / 2, 4));
    }
}
