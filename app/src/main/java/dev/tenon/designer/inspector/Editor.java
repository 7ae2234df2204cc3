package dev.tenon.designer.inspector;

import javafx.scene.Node;

/** A part of a form. It writes each change straight to the document, and keeps no state that undo could miss. */
interface Editor {
    Node view();

    /** Called after every change of the graph and every check. */
    void refresh();

    /** Takes the focus, at a line counted from 1 if it has lines. */
    default void goTo(int line) {
        view().requestFocus();
    }

    /** Whether it shows the setting's problems itself, so that the form need not list them. */
    default boolean showsProblems() {
        return false;
    }

    static Editor of(Node view, Runnable refresh) {
        return new Editor() {
            @Override
            public Node view() {
                return view;
            }

            @Override
            public void refresh() {
                refresh.run();
            }
        };
    }
}
