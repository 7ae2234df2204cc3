package dev.tenon.designer;

import static javafx.scene.input.KeyCode.ESCAPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.Runner;
import dev.tenon.jet.ClusterMember;
import dev.tenon.jet.Endpoint;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window when a server is silent or goes away. */
class ServersTest {
    @TempDir
    Path folder;

    @Test
    void escapeCancelsTheTestOfASilentDatabase() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            String connection =
                    "<Connection id=\"DB\" dbURL=\"postgres://127.0.0.1:" + silent.getLocalPort() + "/shop\"/>";
            Path file = Shop.graph(folder, Shop.GRAPH.replace("<Global/>", "<Global>" + connection + "</Global>"));
            try (Desk desk = new Desk(folder, file)) {
                desk.click("#graph-settings");
                desk.click(".card .button");
                desk.untilText(".outcome", "Asking the server");
                desk.press(ESCAPE);
                assertThat(desk.get(() -> desk.texts(".outcome"))).containsExactly("Cancelled.");
            }
        }
    }

    @Test
    void noNodeLooksBusyAfterItsMemberIsLost() throws Exception {
        Path file = Shop.graph(folder, Shop.GRAPH.replace("fileURL=\"orders", "follow=\"true\" fileURL=\"orders"));
        try (Desk desk = new Desk(folder, file)) {
            Runner runner = desk.get(() -> desk.shell.current().runner);
            try (ClusterMember member =
                    ClusterMember.start(Endpoint.parse("127.0.0.1:" + freePort()), List.of(), new RunOptions())) {
                desk.on(() ->
                        runner.start(new Runner.Target("jet", member.address().toString()), plan -> false));
                desk.untilText("#count-joined", "3");
                assertThat(desk.get(() -> runner.state("JOIN"))).contains(Run.NodeState.RUNNING);
            }
            desk.untilText(".notice-text", "The run failed");
            assertThat(desk.get(() -> runner.state("JOIN"))).contains(Run.NodeState.STOPPED);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            return probe.getLocalPort();
        }
    }
}
