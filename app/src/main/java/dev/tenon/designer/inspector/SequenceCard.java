package dev.tenon.designer.inspector;

import dev.tenon.designer.edit.Globals;
import dev.tenon.designer.model.OpenGraph;
import javafx.scene.control.TextField;

/** Where a sequence starts, its step, and the file that carries it from run to run. */
final class SequenceCard extends GlobalCard {
    SequenceCard(OpenGraph open, String id) {
        super(open.document, Globals.SEQUENCE, id);
        remarkOnLink("seqConfig");
        line("start", "Start", "0");
        line("step", "Step", "1");
        beside(
                "Keep in file",
                text(
                        new TextField(),
                        "fileURL",
                        "Keep in file",
                        "each run starts anew",
                        (graph, file) -> Globals.withSequenceFile(graph, id, file)));
        remark(name -> "In code: sequence(" + name + ").next()");
    }
}
