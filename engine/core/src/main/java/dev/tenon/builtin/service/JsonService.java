package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends requests to a JSON service, with timeouts and retries. It follows no redirect, so the host never changes. */
final class JsonService {
    private static final int MOST_PAGES = 10_000;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
    private static final Set<Integer> NOTHING = Set.of(404, 410);

    /** How to call. */
    record Terms(Duration timeout, int retries, List<String> headers) {}

    private final Terms terms;
    private final HttpClient client;
    /** Shared by all requests: when one is told to wait, none goes out. */
    private final AtomicLong notBefore = new AtomicLong(System.nanoTime());

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    JsonService(Terms terms) {
        this.terms = terms;
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(terms.timeout)
                .build();
    }

    /**
     * The JSON values of the reply and of its further pages; none if the service has nothing there.
     *
     * @param body null for a GET
     */
    List<JsonNode> call(URI uri, byte @Nullable [] body) throws InterruptedException {
        String place = uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath();
        List<JsonNode> values = new ArrayList<>();
        Set<URI> asked = new HashSet<>();
        long bytes = 0;
        for (Optional<URI> page = Optional.of(uri); page.isPresent(); ) {
            if (!asked.add(page.get()) || asked.size() > MOST_PAGES) {
                throw new TenonException(place
                        + (asked.size() > MOST_PAGES
                                ? " has more than " + MOST_PAGES + " pages, the limit"
                                : " names a next page that it has already sent"));
            }
            Reply reply = page(page.get(), asked.size() == 1 ? body : null, place, asked.size());
            bytes += reply.bytes();
            if (bytes > Reply.LARGEST) {
                throw Reply.tooLarge(place);
            }
            values.addAll(reply.values());
            page = reply.next();
        }
        return values;
    }

    /** @param number from 1. A later page that is not there is a fault, and not the lack of a match */
    private Reply page(URI uri, byte @Nullable [] body, String firstPlace, int number) throws InterruptedException {
        String place = firstPlace + (number == 1 ? "" : ", page " + number + ",");
        for (int attempt = 0; ; attempt++) {
            awaitTurn();
            Duration pause = FIRST_PAUSE.multipliedBy(1L << Math.min(attempt, 8));
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            String fault;
            try {
                HttpResponse<Void> response = send(uri, body, reply);
                int status = response.statusCode();
                if (status / 100 == 2) {
                    return Reply.of(response, reply.toByteArray(), place);
                }
                if (NOTHING.contains(status) && number == 1) {
                    return new Reply(List.of(), 0, Optional.empty());
                }
                fault = "answered " + status
                        + (status / 100 == 3
                                ? ", a redirect, which is not followed"
                                : " " + Values.quoted(reply.toString(UTF_8).strip()));
                pause = response.headers()
                        .firstValue("Retry-After")
                        .flatMap(JsonService::retryAfter)
                        .orElse(pause);
                if (!PASSING.contains(status) || pause.compareTo(LONGEST_PAUSE) > 0) {
                    throw new TenonException(place + " " + fault
                            + (PASSING.contains(status) ? " and asks to wait " + pause.toSeconds() + " s" : ""));
                }
            } catch (TimeoutException | HttpTimeoutException e) {
                fault = "gave no answer within " + terms.timeout.toMillis() + " ms";
            } catch (IOException e) {
                fault = "cannot be reached: " + (e instanceof ConnectException ? "no connection" : Failures.reason(e));
            }
            if (attempt >= terms.retries) {
                throw new TenonException(
                        place + " " + fault + (attempt == 0 ? "" : ", in the last of " + (attempt + 1) + " attempts"));
            }
            notBefore.accumulateAndGet(System.nanoTime() + pause.toNanos(), (a, b) -> a - b > 0 ? a : b);
        }
    }

    /** Ends the calls in progress. */
    void close() {
        closed.complete(true);
    }

    private void awaitTurn() throws InterruptedException {
        while (!closed.isDone() && notBefore.get() - System.nanoTime() > 0) {
            TimeUnit.MILLISECONDS.sleep(10);
        }
        if (closed.isDone()) {
            throw new CancellationException();
        }
    }

    private HttpResponse<Void> send(URI uri, byte @Nullable [] body, ByteArrayOutputStream reply)
            throws IOException, InterruptedException, TimeoutException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(uri).timeout(terms.timeout).header("Accept", "application/json");
        if (body != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofByteArray(body));
        }
        for (int i = 0; i < terms.headers.size(); i += 2) {
            request.setHeader(terms.headers.get(i), terms.headers.get(i + 1));
        }
        CompletableFuture<HttpResponse<Void>> response =
                client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                    part.ifPresent(reply::writeBytes);
                    if (reply.size() > Reply.LARGEST) {
                        throw Reply.tooLarge(uri.getRawAuthority());
                    }
                }));
        try {
            return response.get(terms.timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure && !(failure.getCause() instanceof TenonException)) {
                throw failure;
            }
            throw new TenonException(Failures.message(requireNonNullElse(e.getCause(), e)), e);
        } finally {
            response.cancel(true);
        }
    }

    /** Seconds, or an HTTP date. */
    private static Optional<Duration> retryAfter(String value) {
        try {
            return Optional.of(
                    value.strip().matches("\\d{1,9}")
                            ? Duration.ofSeconds(Long.parseLong(value.strip()))
                            : Duration.between(
                                    Instant.now(),
                                    ZonedDateTime.parse(value.strip(), DateTimeFormatter.RFC_1123_DATE_TIME)
                                            .toInstant()));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
