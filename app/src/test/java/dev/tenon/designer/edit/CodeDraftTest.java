package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.transform.Transforms;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import org.junit.jupiter.api.Test;

class CodeDraftTest {
    private static final Graph GRAPH =
            Graph.empty("job").withNode(GraphNode.of("M", "MAP").with("transformURL", "m.js"));

    private static Graph typed(Graph graph, String onDisk, String text) {
        return CodeDraft.edited(graph, "M", Transforms.TRANSFORM, onDisk, text);
    }

    @Test
    void aDraftRemembersWhereItBeganAndEndsWhenItEqualsTheFile() {
        Graph edited = typed(typed(GRAPH, "old", "mine"), "theirs", "mine too");
        assertThat(CodeDraft.in(edited)).extracting(CodeDraft::base).containsExactly(CodeDraft.fingerprint("old"));
        assertThat(typed(edited, "theirs", "theirs")).isEqualTo(GRAPH);
    }

    @Test
    void whatIsTypedDuringASaveStaysADraft() {
        Graph first = typed(GRAPH, "old", "one");
        CodeDraft saved = CodeDraft.in(first).get(0);
        assertThat(saved.savedIn(first)).isEqualTo(GRAPH);
        assertThat(saved.savedIn(typed(first, "old", "two"))).isEqualTo(typed(GRAPH, "one", "two"));
    }

    @Test
    void deletedCodeDoesNotLetTheFileRun() {
        Graph emptied = typed(GRAPH, "old", "");
        assertThat(CodeDraft.in(emptied)).extracting(CodeDraft::text).containsExactly("");
        assertThat(emptied.node("M").orElseThrow().setting("transform")).isNotBlank();
    }

    @Test
    void theGraphsOwnCodeIsNoDraft() {
        assertThat(CodeDraft.in(GRAPH.withSetting("M", "transform", "own"))).isEmpty();
    }
}
