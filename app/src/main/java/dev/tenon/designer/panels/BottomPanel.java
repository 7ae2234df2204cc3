package dev.tenon.designer.panels;

import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.plan.Problem;
import java.util.Arrays;
import java.util.function.Consumer;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tabs below the canvas. Each is built when it is first shown. */
public final class BottomPanel extends TabPane {
    /** In the order of the tabs. */
    public enum Page {
        DATA,
        INSIGHT,
        PROBLEMS,
        LOG,
        XML
    }

    private final OpenGraph open;
    private final Runnable requestPreview;
    private final Consumer<Problem> goTo;

    public BottomPanel(OpenGraph open, Runnable requestPreview, Consumer<Problem> goTo) {
        this.open = open;
        this.requestPreview = requestPreview;
        this.goTo = goTo;
        Fxml.load(this);
        getSelectionModel()
                .selectedIndexProperty()
                .addListener((property, before, index) -> build(Page.values()[index.intValue()]));
        open.checker.checked.listen(() -> {
            int count = open.checker.problems().size();
            tab(Page.PROBLEMS).setText(count == 0 ? "Problems" : "Problems (" + count + ")");
        });
        open.previewer.changed.listen(() -> {
            boolean fixable = NodeFindings.inView(open)
                    .filter(NodeFindings::offersKeyCleanup)
                    .isPresent();
            tab(Page.INSIGHT).setGraphic(fixable ? Widgets.styled(new FontIcon(Feather.ZAP), "warning") : null);
            tab(Page.INSIGHT).setTooltip(fixable ? Widgets.tooltip("More rows would match with a key cleanup") : null);
        });
        build(Page.DATA);
    }

    public void show(Page page) {
        getSelectionModel().select(tab(page));
    }

    /** Shows the data, unless the join insight is in view, which a preview also feeds. */
    public void showRows() {
        if (!tab(Page.INSIGHT).isSelected()) {
            show(Page.DATA);
        }
    }

    public void showXmlLine(int line) {
        show(Page.XML);
        ((XmlPanel) tab(Page.XML).getContent()).goTo(line);
    }

    private Tab tab(Page page) {
        return getTabs().get(Arrays.asList(Page.values()).indexOf(page));
    }

    private void build(Page page) {
        Tab tab = tab(page);
        if (tab.getContent() == null) {
            tab.setContent(
                    switch (page) {
                        case DATA -> new DataPanel(open, requestPreview);
                        case INSIGHT -> new InsightPanel(open, () -> show(Page.DATA), requestPreview);
                        case PROBLEMS -> new ProblemsPanel(open, goTo);
                        case LOG -> new LogPanel(open);
                        case XML -> new XmlPanel(open, tab);
                    });
        }
    }
}
