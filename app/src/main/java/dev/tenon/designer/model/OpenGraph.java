package dev.tenon.designer.model;

import dev.tenon.component.spi.Databases;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.FieldRename;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** A document with everything that works on it while it is open. */
public final class OpenGraph {
    public final Document document;

    /** By connection, the tables that the user has had listed. */
    public final Map<String, List<Databases.Table>> tables = new HashMap<>();

    public final GraphChecker checker;
    public final Log log = new Log();
    public final Runner runner;
    public final Previewer previewer;
    public final LatestResults results;
    public final Assistant assistant;
    public final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

    public OpenGraph(Document document) {
        this.document = document;
        this.checker = new GraphChecker(document);
        this.runner = new Runner(document, log, checker::foundFields);
        PreviewCache previews = new PreviewCache();
        this.previewer = new Previewer(document, checker, runner, previews);
        this.results = new LatestResults(document, runner, previews);
        this.assistant = new Assistant(document, checker);
    }

    /** Renames a field where it is made and everywhere downstream, as one undo step. */
    public void renameField(PortRef output, String from, String to, Consumer<String> refused) {
        editWithPlan(plan -> FieldRename.apply(plan, output, from, to), refused);
    }

    /** See {@link PlannedEdit}. The plan has the fields that the check has seen nodes find in their data. */
    public void editWithPlan(Function<Plan, Graph> change, Consumer<String> refused) {
        Map<String, Schema> found = checker.foundFields();
        PlannedEdit.apply(document, plan -> change.apply(plan.assuming(found)), refused);
    }

    public void report(String error) {
        notice.set(Notice.error(error));
    }

    /** Cancels the run and the preview. */
    public void cancel() {
        runner.cancel();
        previewer.cancel();
    }
}
