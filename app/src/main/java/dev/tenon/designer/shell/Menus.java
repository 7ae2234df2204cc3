package dev.tenon.designer.shell;

import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.model.Workspace;
import dev.tenon.designer.panels.BottomPanel;
import dev.tenon.designer.ui.Finder;
import dev.tenon.designer.ui.Fxml;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.scene.Group;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;

/** Every command. The menus' layout file is their one list: the finder and the canvas's menu are made from it. */
public final class Menus extends MenuBar {
    @FXML
    private Menu recent;

    @FXML
    private Menu samples;

    @FXML
    private MenuItem undo;

    @FXML
    private MenuItem redo;

    @FXML
    private CheckMenuItem dark;

    private final Shell shell;

    Menus(Shell shell) {
        this.shell = shell;
        Fxml.load(this);
        dark.setSelected(Theme.isDark(shell.preferences));
        dark.setOnAction(event -> Theme.choose(shell.preferences, !Theme.isDark(shell.preferences)));
        recent.getParentMenu().setOnShowing(event -> list(recent, shell.preferences.recentFiles()));
        Background.run(SampleGraphs::list, files -> list(samples, files), shell::report);
    }

    List<Finder.Entry> entries() {
        list(recent, shell.preferences.recentFiles());
        return items().map(item -> new Finder.Entry(
                        item.getText(),
                        item.getAccelerator() == null
                                ? item.getParentMenu().getText().replace("_", "")
                                : item.getAccelerator().getDisplayText(),
                        "",
                        Group::new,
                        () -> {
                            item.fire();
                            dark.setSelected(Theme.isDark(shell.preferences));
                        }))
                .toList();
    }

    /** The commands whose style class names what is selected: {@code on-node}, {@code on-edge} or {@code on-canvas}. */
    List<MenuItem> contextItems() {
        Selection selection = document().selection();
        String place = selection.edge() != null ? "on-edge" : selection.items().isEmpty() ? "on-canvas" : "on-node";
        return items().filter(item -> item.getStyleClass().contains(place))
                .map(item -> item(item.getText(), item::fire))
                .toList();
    }

    private Stream<MenuItem> items() {
        return getMenus().stream().flatMap(Menus::leaves).filter(item -> item.getText() != null);
    }

    private static Stream<MenuItem> leaves(MenuItem item) {
        return item instanceof Menu menu ? menu.getItems().stream().flatMap(Menus::leaves) : Stream.of(item);
    }

    private void list(Menu menu, List<Path> files) {
        menu.getItems()
                .setAll(files.stream()
                        .map(file -> item(String.valueOf(file.getFileName()), () -> shell.workspace.open(file)))
                        .toList());
        menu.setDisable(files.isEmpty());
    }

    private static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    private Document document() {
        return shell.current().document;
    }

    @FXML
    void showEditMenu() {
        undo.setDisable(!document().canUndo());
        redo.setDisable(!document().canRedo());
    }

    /** Enables Undo and Redo again, because the shortcut of a disabled item does not work. */
    @FXML
    void hideEditMenu() {
        undo.setDisable(false);
        redo.setDisable(false);
    }

    @FXML
    void create() {
        shell.workspace.create();
    }

    @FXML
    void open() {
        shell.workspace.chooseAndOpen();
    }

    @FXML
    void addFiles() {
        shell.canvas()
                .adding()
                .addFiles(shell.dialogs.chooseFiles("Add data files", document().folder()));
    }

    @FXML
    void save() {
        shell.front().inspector.commit();
        shell.workspace.save(shell.current(), () -> {});
    }

    @FXML
    void saveAs() {
        shell.front().inspector.commit();
        shell.workspace.saveAs(shell.current(), () -> {});
    }

    @FXML
    void exportXml() {
        shell.workspace.export(shell.current());
    }

    @FXML
    void exportPicture(ActionEvent event) {
        OpenGraph open = shell.current();
        String ending = String.valueOf(((MenuItem) event.getSource()).getUserData());
        shell.dialogs
                .chooseTarget("Export the picture", Workspace.beside(open.document, ending))
                .ifPresent(file -> Background.run(
                        shell.canvas().picture(file),
                        written -> open.notice.set(Notice.info("Exported " + written)),
                        open::report));
    }

    @FXML
    void close() {
        shell.close(shell.current());
    }

    @FXML
    void quit() {
        shell.quit();
    }

    @FXML
    void undo() {
        document().undo();
    }

    @FXML
    void redo() {
        document().redo();
    }

    @FXML
    void cut() {
        shell.canvas().editing().cut();
    }

    @FXML
    void copy() {
        shell.canvas().editing().copy();
    }

    @FXML
    void paste() {
        shell.canvas().editing().paste();
    }

    @FXML
    void duplicate() {
        shell.canvas().editing().duplicate();
    }

    @FXML
    void delete() {
        shell.canvas().editing().delete();
    }

    @FXML
    void selectAll() {
        shell.canvas().editing().selectAll();
    }

    @FXML
    void rename() {
        if (document().selectedNode().isPresent()) {
            shell.front().openInspector().rename();
        }
    }

    @FXML
    void addComponent() {
        shell.canvas().adding().offer();
    }

    @FXML
    void connect() {
        shell.canvas().adding().offerConnections();
    }

    @FXML
    void makeSubgraph() {
        shell.front().makeSubgraph();
    }

    @FXML
    void openSubgraph() {
        if (!shell.front().openSubgraph()) {
            shell.canvas().hint("Select a node that calls a subgraph");
        }
    }

    @FXML
    void chooseParameterFile() {
        shell.runBar.chooseParameterFile();
    }

    @FXML
    void addNote() {
        shell.canvas().adding().addNote();
    }

    @FXML
    void takePasswordsOut() {
        String names = String.join(", ", document().takePasswordsOut());
        shell.current()
                .notice
                .set(Notice.info(
                        names.isEmpty()
                                ? "This graph holds no password as plain text."
                                : "Save to take the passwords out of the file. They stay in memory until you close it; after that, set "
                                        + names + " in the environment."));
    }

    @FXML
    void toggleEnabled() {
        shell.canvas().editing().toggleEnabled();
    }

    @FXML
    void alignLeft() {
        shell.canvas().editing().alignLeft();
    }

    @FXML
    void alignTop() {
        shell.canvas().editing().alignTop();
    }

    @FXML
    void arrange() {
        shell.canvas().editing().arrange();
    }

    @FXML
    void graphSettings() {
        shell.front().showGraphSettings();
    }

    @FXML
    void findCommand() {
        shell.findCommand();
    }

    @FXML
    void zoomIn() {
        shell.canvas().viewport().zoomIn();
    }

    @FXML
    void zoomOut() {
        shell.canvas().viewport().zoomOut();
    }

    @FXML
    void fit() {
        shell.canvas().fit();
    }

    @FXML
    void nextTab() {
        shell.nextTab();
    }

    @FXML
    void wideInspector() {
        shell.front().openInspector();
        shell.parts.toggleWideInspector();
    }

    @FXML
    void foldPalette() {
        shell.togglePalette();
    }

    @FXML
    void foldPanels() {
        shell.front().panels.toggleOpen();
    }

    @FXML
    void fillWindow() {
        shell.front().panels.toggleFilling();
    }

    @FXML
    void showPage(ActionEvent event) {
        shell.front()
                .panels
                .show(BottomPanel.Page.valueOf(String.valueOf(((MenuItem) event.getSource()).getUserData())));
    }

    @FXML
    void run() {
        shell.runBar.run();
    }

    @FXML
    void preview() {
        shell.runBar.preview();
    }

    @FXML
    void cancel() {
        shell.current().cancel();
    }

    @FXML
    void readAll() {
        shell.front().inspector.commit();
        shell.current().runner.readAll();
        shell.current().previewer.showEndUnlessChosen();
    }

    @FXML
    void trace() {
        shell.front().panels.showTrace();
        shell.parts.updateNow();
    }

    @FXML
    void chooseEngine() {
        shell.runBar.chooseEngine();
    }

    @FXML
    void showKeys() {
        Help.showKeys(shell);
    }

    @FXML
    void showFunctions() {
        Help.showFunctions(shell);
    }
}
