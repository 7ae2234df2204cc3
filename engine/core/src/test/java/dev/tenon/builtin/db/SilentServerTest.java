package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that accepts and never answers. The drivers' own time limits are off, so only a cancel ends a login. */
class SilentServerTest {
    private static final String POSTGRES =
            "postgres://me:pw@127.0.0.1:PORT/db?loginTimeout=0&connectTimeout=0&sslResponseTimeout=0";
    private static final String FIREBIRD = "firebird://me:pw@127.0.0.1:PORT/db?connectTimeout=0";
    private static final int PATIENCE_MILLIS = 60_000;

    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"));

    @TempDir
    Path folder;

    SilentServerTest() throws IOException {
        server.setSoTimeout(PATIENCE_MILLIS);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {POSTGRES, FIREBIRD})
    void cancellingATestClosesItsSocket(String url) throws IOException {
        Graph graph = Graph.empty("test");
        CompletableFuture<String> test =
                DatabaseProbe.test(Database.of(graph, Project.of(graph, null, folder, Map.of()), local(url)));
        assertLoginEnds(() -> test.cancel(false));
    }

    @ParameterizedTest
    @CsvSource({POSTGRES + ",true", POSTGRES + ",false", FIREBIRD + ",true", FIREBIRD + ",false"})
    void cancellingAPreviewClosesItsSocket(String url, boolean fieldsSaved) throws IOException {
        Job job = new Job(folder)
                .node("D", "DB_READER", "dbConnection", local(url), "sqlQuery", "select 1 as k")
                .write("D");
        if (fieldsSaved) {
            job.declare("D", Job.schema("k"));
        }
        Preview preview = Preview.sampled(job.plan(), new PortRef("D", 0), 3, job.options());
        assertLoginEnds(preview.run()::cancel);
        assertThat(preview.result().join().run().status()).isEqualTo(RunResult.Status.CANCELLED);
    }

    @Test
    void aDriverGetsNoSocketForASecondTry() {
        Sockets sockets = new Sockets();
        sockets.close();
        assertThatThrownBy(sockets::open).isInstanceOf(SocketException.class);
    }

    private String local(String url) {
        return url.replace("PORT", String.valueOf(server.getLocalPort()));
    }

    private void assertLoginEnds(Runnable cancel) throws IOException {
        try (Socket login = server.accept()) {
            login.setSoTimeout(PATIENCE_MILLIS);
            assertThat(login.getInputStream().read())
                    .as("the login's first byte")
                    .isNotNegative();
            cancel.run();
            assertThat(login.getInputStream().readAllBytes())
                    .as("its rest, up to the close")
                    .isNotEmpty();
        }
    }
}
