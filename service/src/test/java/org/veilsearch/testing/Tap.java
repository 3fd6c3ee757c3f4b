package org.veilsearch.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.veilsearch.protocol.internal.Messages;

/** Stands between clients and the test's service. It records all that passes, and a test can make it misbehave. */
public final class Tap implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** A status after which no client tries again. */
    private static final int CUT_OFF = 418;

    public final List<Exchange> exchanges = Collections.synchronizedList(new ArrayList<>());

    private final List<URI> services = new CopyOnWriteArrayList<>();
    private final Set<URI> servedBy = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private volatile Consumer<String> before = route -> {};
    private volatile Function<Exchange, byte[]> rewrite = Exchange::answer;

    private final Map<String, byte[]> canned = new ConcurrentHashMap<>();
    private final AtomicInteger requestsLeft = new AtomicInteger(Integer.MAX_VALUE);
    private final Queue<Map.Entry<Integer, String>> refusals = new ConcurrentLinkedQueue<>();
    private volatile BiPredicate<String, byte[]> barred = (route, body) -> false;
    private volatile String token = "";

    public Tap(URI service) {
        services.add(service);
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::forward);
        server.setExecutor(threads);
        server.start();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** Requests then go to each service in turn, dead or alive. */
    public void alsoTo(URI replica) {
        services.add(replica);
    }

    public Set<URI> servedBy() {
        return servedBy;
    }

    public int unanswered() {
        return unanswered.get();
    }

    public void reset() {
        exchanges.clear();
        canned.clear();
        refusals.clear();
        requestsLeft.set(Integer.MAX_VALUE);
        token = "";
        barred = (route, body) -> false;
        before = route -> {};
        rewrite = Exchange::answer;
    }

    /** Runs the action once, while the next request to this route waits. */
    public void beforeNext(String route, Runnable action) {
        AtomicBoolean pending = new AtomicBoolean(true);
        before = each -> {
            if (each.equals(route) && pending.getAndSet(false)) {
                action.run();
            }
        };
    }

    /** Changes the answers of one route. Null drops the connection, after the service has done the work. */
    public void rewrite(String route, UnaryOperator<byte[]> change) {
        rewrite = exchange -> exchange.route.equals(route) ? change.apply(exchange.answer) : exchange.answer;
    }

    /** Answers a route itself. */
    public void answer(String route, byte[] answer) {
        canned.put(route, answer);
    }

    /** Answers the next requests with a status and, unless it is empty, a Retry-After. */
    public void refuse(int requests, int status, String retryAfter) {
        refusals.addAll(Collections.nCopies(requests, Map.entry(status, retryAfter)));
    }

    /** Puts this token on every request. */
    public void useToken(String replacement) {
        token = replacement;
    }

    /** So many more requests reach the service, and the client hears nothing of the last. */
    public void cutOffAfter(int requests) {
        requestsLeft.set(requests);
    }

    /** Keeps those requests from the service whose route and body pass the test. */
    public void cutOff(BiPredicate<String, byte[]> test) {
        barred = test;
    }

    public List<Exchange> to(String route) {
        return List.copyOf(exchanges).stream()
                .filter(each -> each.route.equals(route))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String route = exchange.getRequestMethod() + " "
                    + exchange.getRequestURI()
                            .getPath()
                            .replaceFirst("/v1/collections/[^/]*/?", "")
                            .replaceAll("[0-9a-f]{32}", "ID");
            before.accept(route);
            Map.Entry<Integer, String> refusal = refusals.poll();
            if (refusal != null) {
                if (!refusal.getValue().isEmpty()) {
                    exchange.getResponseHeaders().add("Retry-After", refusal.getValue());
                }
                respond(exchange, refusal.getKey(), new byte[0]);
                return;
            }
            int left = barred.test(route, body) ? -1 : requestsLeft.decrementAndGet();
            if (left < 0 || canned.containsKey(route)) {
                respond(exchange, left < 0 ? CUT_OFF : 200, canned.getOrDefault(route, new byte[0]));
                return;
            }
            URI service = services.get(turn.getAndIncrement() % services.size());
            HttpRequest.Builder request = HttpRequest.newBuilder(service.resolve(exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
            for (String header : List.of("Authorization", "Accept", "Content-Type", Messages.COLLECTION_ID_HEADER)) {
                Optional.ofNullable(exchange.getRequestHeaders().getFirst(header))
                        .ifPresent(value -> request.header(header, value));
            }
            if (!token.isEmpty()) {
                request.setHeader("Authorization", "Bearer " + token);
            }
            HttpResponse<byte[]> response = answerOrNull(request.build());
            if (response == null) {
                unanswered.incrementAndGet();
                // Before one service the tap is a wire, and breaks. Before several it is a proxy.
                if (services.size() > 1) {
                    respond(exchange, 502, new byte[0]);
                }
                return;
            }
            servedBy.add(service);
            response.headers()
                    .firstValue("Retry-After")
                    .ifPresent(seconds -> exchange.getResponseHeaders().add("Retry-After", seconds));
            Exchange seen = new Exchange(
                    route,
                    exchange.getRequestURI() + " "
                            + exchange.getRequestHeaders().entrySet(),
                    body,
                    response.body());
            exchanges.add(seen);
            byte[] answer = rewrite.apply(seen);
            if (answer != null) {
                respond(exchange, left == 0 ? CUT_OFF : response.statusCode(), left == 0 ? new byte[0] : answer);
            }
        }
    }

    /** Not asynchronously, which needs the common pool, whose threads may be waiting for this very answer. */
    private HttpResponse<byte[]> answerOrNull(HttpRequest request) {
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException e) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    private static void respond(HttpExchange exchange, int status, byte[] answer) throws IOException {
        exchange.sendResponseHeaders(status, answer.length == 0 ? -1 : answer.length);
        exchange.getResponseBody().write(answer);
    }

    /** The route is like {@code POST search/hxt}, and the head is the whole URL with all headers. */
    public record Exchange(String route, String head, byte[] body, byte[] answer) {}
}
