package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceTest {
    @TempDir
    Path folder;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.stop(0);
        }
        threads.shutdownNow();
    }

    private Job join(String masters, String path, HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            handler.handle(exchange);
        });
        server.start();
        return new Job(folder)
                .metadata("Reply", Job.schema("v"))
                .read("R", masters)
                .node(
                        "S",
                        "SERVICE_JOIN",
                        "url",
                        "http://127.0.0.1:" + server.getAddress().getPort() + path,
                        "metadata",
                        "Reply")
                .edge("R", "S")
                .write("S", "S:1");
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, body.getBytes(UTF_8).length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body.getBytes(UTF_8));
        }
    }

    @Test
    void keepsOrderAsksOnceAndBoundsConcurrency() throws IOException {
        AtomicInteger active = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Job job = join(Job.lines("k", 120, i -> String.valueOf(i % 30)), "/{k}", exchange -> {
                    most.accumulateAndGet(active.incrementAndGet(), Math::max);
                    int key =
                            Integer.parseInt(exchange.getRequestURI().getPath().substring(1));
                    Job.until(() -> most.get() >= 3);
                    active.decrementAndGet();
                    answer(
                            exchange,
                            key > 2 ? 404 : 200,
                            List.of("null", "{\"v\":\"a\"}", "[{\"v\":\"b\"},{\"V\":7}]", "none")
                                    .get(Math.min(key, 3)));
                })
                .set("S", "concurrency", "3");
        job.run();
        assertThat(job.rows("S")).hasSize(12).startsWith("1,a", "2,b", "2,7", "1,a");
        assertThat(job.rows("S:1")).hasSize(112).startsWith("0", "3", "4");
        assertThat(requests).hasSize(30);
        assertThat(most).hasValue(3);
    }

    @Test
    void valuesStayValues() throws IOException {
        Job job = join(
                "k,n\n@other/../a b?x=1#é,1\n..,2\n,3\n",
                "/find/{k}?n={n}",
                exchange -> answer(exchange, 200, "{\"v\":1}"));
        job.run();
        assertThat(requests).containsExactly("/find/%40other%2F..%2Fa%20b%3Fx%3D1%23%C3%A9?n=1");
        assertThat(job.rows("S:1")).containsExactly("..,2", ",3");
        for (String url :
                List.of("http://{k}/", "http://127.0.0.1{k}/", "http://127.0.0.1:{n}/", "{k}", "file:///{k}")) {
            assertThat(job.set("S", "url", url).problems())
                    .singleElement()
                    .asString()
                    .contains("only in the path or the query");
        }
    }

    @Test
    void everyObjectOfEveryPageIsRead() throws IOException {
        Job job = join("k\n1\n2\n", "/c/{k}", exchange -> {
            String asked = exchange.getRequestURI().toString();
            if (asked.equals("/c/1")) {
                exchange.getResponseHeaders()
                        .add("Link", "</c/9>; rel=\"last\", <?page=2>; title=\"a, b\"; rel=\"prefetch next\"");
                answer(exchange, 200, "{\"data\":[{\"v\":\"a\"}]}\n{\"data\":{\"v\":\"b\"}}");
            } else {
                exchange.getResponseHeaders().add("Content-Encoding", "gzip");
                exchange.sendResponseHeaders(200, 0);
                try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                    out.write(
                            (asked.equals("/c/2") ? "{\"data\":null}" : "{\"data\":[{\"v\":\"c\"}]}").getBytes(UTF_8));
                }
            }
        });
        assertThat(job.failure()).contains("none of the fields v", "set recordsAt");
        job.set("S", "recordsAt", "/data").run();
        assertThat(job.rows("S")).containsExactly("1,a", "1,b", "1,c");
        assertThat(job.rows("S:1")).containsExactly("2");
        assertThat(job.set("S", "recordsAt", "/rows").failure()).contains("nothing at recordsAt=\"/rows\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "200~{\"error\":\"quota\"}~~none of the fields v",
                "202~~~has no answer yet",
                "206~{\"v\":1}~~only a part",
                "200~{\"v\":1} oops~~did not answer with JSON",
                "200~{\"v\":1}~http://localhost:PORT/x~another host",
                "200~{\"v\":1}~/1~already sent",
                "200~{\"v\":1}~/gone~page 2, answered 404"
            })
    void anAnswerThatIsNotWholeFailsTheRun(int status, String body, String next, String message) throws IOException {
        Job job = join("k\n1\n", "/{k}", exchange -> {
            if (next != null) {
                exchange.getResponseHeaders()
                        .add(
                                "Link",
                                "<"
                                        + next.replace(
                                                "PORT", "" + server.getAddress().getPort()) + ">; rel=next");
            }
            answer(exchange, exchange.getRequestURI().getPath().equals("/1") ? status : 404, body == null ? "" : body);
        });
        assertThat(job.failure()).contains(message);
    }

    @Test
    void anEmptyKeyIsNotSent() throws IOException {
        Job job = join("k\n1\n", "/{k}", exchange -> answer(exchange, 200, "{\"v\":1}"))
                .node("M", "MAP", "transform", "function transform() { $out[0].k = \"\"; return ALL; }")
                .read("A", "a\n1\n")
                .edge("A", "M");
        job.node(
                        "E",
                        "SERVICE_JOIN",
                        "url",
                        "http://127.0.0.1:" + server.getAddress().getPort() + "/all/{k}",
                        "metadata",
                        "Reply")
                .edge("M", "E")
                .write("E");
        job.run();
        assertThat(job.rows("E")).isEmpty();
        assertThat(requests).containsExactly("/1");
    }

    @Test
    void batchesArePosted() throws IOException {
        Job job = join(
                "k\na\nb\na\nc\n",
                "/all",
                exchange -> answer(
                        exchange,
                        200,
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                                .replace("{\"k\":\"b\"}", "null")
                                .replace('k', 'v')));
        job.set("S", "joinKey", "k", "batchSize", "2").run();
        assertThat(job.rows("S")).containsExactly("a,a", "a,a", "c,c");
        assertThat(requests).hasSize(2);
    }

    @Test
    void aRetryWaitsAsLongAsItIsTold() throws IOException {
        AtomicLong open = new AtomicLong();
        Job job = join("k\n1\n", "/{k}", exchange -> {
            boolean early = open.compareAndSet(0, System.nanoTime() + TimeUnit.SECONDS.toNanos(1))
                    || System.nanoTime() < open.get();
            exchange.getResponseHeaders().add("Retry-After", "1");
            answer(exchange, early ? 429 : 200, "{\"v\":1}");
        });
        job.run();
        assertThat(requests).hasSize(2);
    }

    @Test
    void faultsAreNamedWithoutTheToken() throws IOException {
        Job job = join("k\n302\n", "/{k}", exchange -> {
                    int status =
                            Integer.parseInt(exchange.getRequestURI().getPath().substring(1));
                    exchange.getResponseHeaders().add("Location", "/200");
                    if (status > 0) {
                        answer(
                                exchange,
                                status,
                                "<html>" + exchange.getRequestHeaders().getFirst("Authorization"));
                    }
                })
                .set("S", "token", "t0ps3cret", "retries", "1", "timeout", "5s");
        assertThat(job.failure()).contains("302, a redirect");
        assertThat(job.file("R.csv", "k\n503\n").failure()).contains("answered 503", "Bearer ****", "2 attempts");
        assertThat(job.file("R.csv", "k\n200\n").failure()).contains("did not answer with JSON");
        assertThat(job.file("R.csv", "k\n-1\n").set("S", "timeout", "100ms").failure())
                .contains("no answer within 100 ms");
    }

    @Test
    void aProgramGetsEveryRowAndItsFaultsAreNamed() {
        Assumptions.assumeTrue(Files.isExecutable(Path.of("/bin/sh")));
        String csv = Job.lines("k,t", 60_000, i -> i + ",é" + i);
        Job job = new Job(folder)
                .read("R", csv)
                .node("P", "PROCESS_MAP", "command", "cat")
                .edge("R", "P")
                .write("P");
        assertThat(job.failure()).contains("--allow-programs");
        job.options().allowsPrograms(true);
        job.run();
        assertThat(job.output("P")).isEqualTo(csv);
        assertThat(job.set("P", "command", "sh -c 'echo broken >&2; exit 3'").failure())
                .isEqualTo("P: sh ended with status 3: broken");
        assertThat(job.set("P", "command", "head -1").failure()).contains("ended before it had read all rows");
        assertThat(job.global("Property", "name", "X", "value", "a; touch ran")
                        .set("P", "command", "echo ${X}")
                        .failure())
                .contains("line 1 from echo is not JSON: \"a; touch ran\"");
        assertThat(job.set("P", "command", "no-such-program").failure()).contains("cannot start no-such-program");
    }
}
