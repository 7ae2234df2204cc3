package dev.tenon.designer.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The few questions that need an answer before work can go on. */
public interface Dialogs {
    /** Empty if the user cancels. Patterns are globs such as {@code *.grf}; with none, any file is offered. */
    List<Path> chooseFiles(String title, Path folder, String... patterns);

    Optional<Path> chooseTarget(String title, Path suggestion);

    /** The chosen answer, or empty if the user cancels. The first answer is the default. */
    Optional<String> ask(String question, String detail, String... answers);

    Optional<String> askText(String question, String label, String suggestion);
}
