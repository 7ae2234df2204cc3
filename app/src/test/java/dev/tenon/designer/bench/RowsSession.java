package dev.tenon.designer.bench;

import static dev.tenon.designer.bench.WindowSession.get;
import static dev.tenon.designer.bench.WindowSession.on;
import static dev.tenon.designer.bench.WindowSession.print;
import static dev.tenon.designer.bench.WindowSession.until;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Values;
import dev.tenon.designer.grid.RowGrid;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Runner;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.shell.Shell;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.RowFilter;
import dev.tenon.rows.RowView;
import dev.tenon.runtime.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;

/** Times a run that keeps its rows, and then all that the data panel does with those of the join. Each thing is done once. */
final class RowsSession {
    private static final int FRAMES = 200;

    private final WindowSession window;
    private final Shell shell;
    private final OpenGraph open;

    RowsSession(WindowSession window, Shell shell) {
        this.window = window;
        this.shell = shell;
        this.open = get(shell::current);
    }

    void use(String join) throws Exception {
        on(() -> open.document.select(Selection.of(join)));
        until(() -> shell.lookup("#rows") != null && !open.previewer.isBusy());
        Thread.sleep(WindowSession.PAUSE_MILLIS);
        run();
        until(() -> open.searches.latest().isEmpty());
        ToggleButton profiles = get(() -> (ToggleButton) shell.lookup("#profile"));
        on(profiles::fire);
        on(() -> ((Button) shell.lookup("#fill-window")).fire());
        RowView all = get(() -> open.browser.shown().orElseThrow().view());
        if (!get(() -> open.browser.shown().orElseThrow().source().whole())) {
            throw new IllegalStateException("not all rows were kept");
        }
        scroll("scrolling a full window, per frame", all);
        int middle = all.size() / 2;
        for (int index = 0; index < all.schema().size(); index++) {
            measureField(index, all.schema().field(index), all.value(middle, index));
        }
        on(() -> open.browser.cycleSort(1, false));
        until(() -> !open.browser.isBusy());
        scroll("the same when sorted", all);
        time("find a text in all fields", () -> filter(new RowFilter.Contains(RowFilter.ANY_FIELD, "12")));
        time("trace a value on all edges", () -> open.tracer.trace(Values.text(all.value(middle, 0)), ""));
        if (get(() -> open.tracer.result().isEmpty() || open.notice.get() != null)) {
            throw new IllegalStateException("a search failed: " + open.notice.get());
        }
    }

    private void run() throws Exception {
        long started = System.nanoTime();
        on(() -> open.runner.start(Runner.Target.EMBEDDED, plan -> false));
        while (get(open.runner::isRunning)) {
            Thread.sleep(20);
        }
        print("run that keeps its rows", List.of((System.nanoTime() - started) / 1e6));
        RunResult result = get(() -> open.runner.result().orElseThrow());
        if (!result.isOk()) {
            throw new IllegalStateException(result.message());
        }
    }

    private void measureField(int index, Field field, Object value) throws Exception {
        String text = Values.text(value);
        time("profile " + field.name(), () -> open.browser.valuesOf(index, "", profile -> {}));
        time("filter " + field.name() + " by a value", () -> filter(ColumnProfile.is(index, value)));
        time(
                "filter " + field.name() + (field.type() == FieldType.STRING ? " by a text" : " by a range"),
                () -> filter(
                        field.type() == FieldType.STRING
                                ? new RowFilter.Contains(index, text.substring(0, 2))
                                : RowFilter.Between.typed(index, field, text, "")));
        on(() -> open.browser.filter(List.of()));
        time("sort by " + field.name(), () -> open.browser.cycleSort(index, false));
        time("sort by " + field.name() + ", descending", () -> open.browser.cycleSort(index, false));
        on(() -> open.browser.cycleSort(index, false));
    }

    private void filter(RowFilter filter) {
        open.browser.filter(List.of(filter));
    }

    /** Every frame jumps to a random line, so that every cell changes. */
    private void scroll(String what, RowView all) {
        RowGrid grid = get(() -> (RowGrid) shell.lookup("#rows"));
        Random random = new Random(1);
        List<Double> frames = new ArrayList<>();
        for (int frame = 0; frame < FRAMES; frame++) {
            frames.add(window.frameCost(() -> grid.scrollTo(random.nextInt(all.size()))));
        }
        print(what, frames);
    }

    private void time(String what, Runnable search) throws Exception {
        long started = System.nanoTime();
        on(search);
        until(() -> open.searches.latest().isEmpty());
        print(what, List.of((System.nanoTime() - started) / 1e6));
    }
}
