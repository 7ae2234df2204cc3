package dev.tenon.designer.panels;

import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Signal;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.plan.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tabs below the canvas. Each is built when it is first shown. The panel says how much room it wants, and the window gives it that. */
public final class BottomPanel extends StackPane {
    /** In the order of the tabs. */
    public enum Page {
        DATA,
        INSIGHT,
        PROBLEMS,
        LOG,
        XML
    }

    /** What the user has said of the panel's size. */
    private enum Wish {
        /** Open while the page has something to show. */
        NONE,
        /** Open until the selection changes, even if the page is empty. */
        OPEN,
        /** Only the tabs, until a page is asked for. */
        FOLDED
    }

    /** {@link #isOpen} or {@link #isFilling} may have changed. */
    public final Signal changed = new Signal();

    @FXML
    private TabPane pages;

    @FXML
    private Button fold;

    @FXML
    private Button fill;

    private final OpenGraph open;
    private final Dialogs dialogs;
    private final Runnable requestPreview;
    private final Consumer<Problem> goTo;
    private Wish wish = Wish.NONE;
    private boolean filling;

    public BottomPanel(OpenGraph open, Dialogs dialogs, Runnable requestPreview, Consumer<Problem> goTo) {
        this.dialogs = dialogs;
        this.open = open;
        this.requestPreview = requestPreview;
        this.goTo = goTo;
        Fxml.load(this);
        pages.getSelectionModel().selectedIndexProperty().addListener((property, before, index) -> {
            build(page());
            wish(Wish.OPEN);
        });
        pages.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
            if (Widgets.outwardFrom(event.getTarget())
                    .anyMatch(part -> part.getStyleClass().contains("headers-region"))) {
                wish(Wish.OPEN);
            }
        });
        open.document.selected.listen(() -> wish(wish == Wish.OPEN ? Wish.NONE : wish));
        for (Signal signal : List.of(open.checker.checked, open.previewer.changed)) {
            signal.listen(this::announce);
        }
        open.log.lines().addListener((InvalidationListener) lines -> announce());
        open.checker.checked.listen(() -> {
            int count = open.checker.problems().size();
            tab(Page.PROBLEMS).setText(count == 0 ? "Problems" : "Problems (" + count + ")");
        });
        open.previewer.changed.listen(() -> {
            Optional<String> offer = NodeFindings.inView(open).flatMap(NodeFindings::offer);
            tab(Page.INSIGHT)
                    .setGraphic(offer.isPresent() ? Widgets.styled(new FontIcon(Feather.ZAP), "warning") : null);
            tab(Page.INSIGHT).setTooltip(offer.map(Widgets::tooltip).orElse(null));
        });
        build(Page.DATA);
        announce();
    }

    /** Whether more than the tabs should be in view. */
    public boolean isOpen() {
        return wish == Wish.OPEN || (wish == Wish.NONE && hasSomethingToShow());
    }

    /** Whether the panel should take the whole window. */
    public boolean isFilling() {
        return filling;
    }

    public void setFilling(boolean wanted) {
        filling = wanted;
        announce();
    }

    @FXML
    public void toggleFilling() {
        setFilling(!filling);
    }

    @FXML
    public void toggleOpen() {
        Wish wanted = filling || isOpen() ? Wish.FOLDED : Wish.OPEN;
        filling = false;
        wish(wanted);
    }

    @Override
    public void requestFocus() {
        pages.requestFocus();
    }

    public void show(Page page) {
        pages.getSelectionModel().select(tab(page));
        wish(Wish.OPEN);
    }

    /** Shows the data, unless the join insight is in view, which a preview also feeds. */
    public void showRows() {
        show(page() == Page.INSIGHT ? Page.INSIGHT : Page.DATA);
    }

    /** Whether Esc, pressed at this target, goes back within the panel. */
    public boolean usesEscape(Object target) {
        return Widgets.outwardFrom(target).anyMatch(OriginPane.class::isInstance);
    }

    /** Asks for a value to trace. */
    public void showTrace() {
        show(Page.DATA);
        ((DataPanel) tab(Page.DATA).getContent()).trace();
    }

    public void showXmlLine(int line) {
        show(Page.XML);
        ((XmlPanel) tab(Page.XML).getContent()).goTo(line);
    }

    private boolean hasSomethingToShow() {
        return switch (page()) {
            case DATA, INSIGHT ->
                open.document.selectedNode().isPresent()
                        || open.document.selectedEdge().isPresent()
                        || open.previewer.output().isPresent()
                        || open.tracer.value().isPresent();
            case PROBLEMS -> !open.checker.problems().isEmpty();
            case LOG -> !open.log.lines().isEmpty();
            case XML -> true;
        };
    }

    private void wish(Wish now) {
        wish = now;
        announce();
        if (now == Wish.OPEN
                && page() == Page.INSIGHT
                && tab(Page.INSIGHT).getContent() instanceof InsightPanel insight) {
            Platform.runLater(insight::focusReview);
        }
    }

    private void announce() {
        boolean shown = filling || isOpen();
        label(fold, shown ? Feather.CHEVRON_DOWN : Feather.CHEVRON_UP, shown ? "Fold the panel" : "Unfold the panel");
        label(
                fill,
                filling ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2,
                filling ? "Back to the canvas" : "Fill the window");
        changed.fire();
    }

    private static void label(Button button, Feather glyph, String name) {
        if (!name.equals(button.getAccessibleText())) {
            button.setGraphic(new FontIcon(glyph));
            button.setAccessibleText(name);
            button.setTooltip(Widgets.tooltip(name));
        }
    }

    private Page page() {
        return Page.values()[pages.getSelectionModel().getSelectedIndex()];
    }

    private Tab tab(Page page) {
        return pages.getTabs().get(Arrays.asList(Page.values()).indexOf(page));
    }

    private void build(Page page) {
        Tab tab = tab(page);
        if (tab.getContent() == null) {
            tab.setContent(
                    switch (page) {
                        case DATA -> new DataPanel(open, dialogs, requestPreview);
                        case INSIGHT -> new InsightPanel(open, () -> show(Page.DATA), requestPreview);
                        case PROBLEMS -> new ProblemsPanel(open, goTo);
                        case LOG -> new LogPanel(open);
                        case XML -> new XmlPanel(open, tab);
                    });
        }
    }
}
