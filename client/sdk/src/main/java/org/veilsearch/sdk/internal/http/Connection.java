package org.veilsearch.sdk.internal.http;

import dev.failsafe.FailsafeException;
import dev.failsafe.function.CheckedSupplier;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Exchange;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.address.BearerTokens;

/** Requests to one service: it adds the token, repeats what fails in passing, and turns refusals into exceptions. */
public final class Connection implements AutoCloseable {
    private static final int MAX_ANSWER_BYTES = 4 * Limits.MESSAGE_BYTES;
    private static final String UNKNOWN_TOKEN =
            "The service at %s does not accept the token, which is wrong, expired or withdrawn; use one that it issued";
    /** How every release's answer to its admin starts, for a route that only a later one has. */
    private static final String NO_SUCH_ROUTE = "The service has no such route";

    private static final int PROBLEM_BYTES = 1 << 16;
    private static final int PARTIAL_CONTENT = 206;
    private static final int RANGE_PAST_THE_END = 416;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<Integer> PASSING_STATUSES = Set.of(TOO_MANY_REQUESTS, 502, 503);

    private final URI address;
    private final Supplier<SecretBytes> token;
    private final ConnectionOptions options;
    private final String unknownTokenMessage;
    private final OkHttpClient http;
    private volatile boolean closed;
    private volatile boolean hasAnswered;

    public Connection(URI address, SecretBytes token, ConnectionOptions options) {
        this(address, () -> token, options);
        BearerTokens.text(token);
    }

    /** The supplier is asked before each request, and can stop it by throwing. */
    public Connection(URI address, Supplier<SecretBytes> token, ConnectionOptions options) {
        this(address, token, options, UNKNOWN_TOKEN.formatted(Addresses.require(address)));
    }

    private Connection(
            URI address, Supplier<SecretBytes> token, ConnectionOptions options, String unknownTokenMessage) {
        this.address = Addresses.require(address);
        this.token = token;
        this.options = options;
        this.unknownTokenMessage = unknownTokenMessage;
        this.http = HttpClients.of(options, this.address, System.getenv());
        if (Addresses.isExposed(address) && !options.plainHttp()) {
            throw new VeilsearchException(
                    this.address
                            + " is plain HTTP to another machine, so the network could read the token and watch searches;"
                            + " use https, or allow it with --allow-http, veilsearch.allow-plain-http or ConnectionOptions.withPlainHttp");
        }
    }

    /** Loads the HTTP client's classes, by a request whose host has no address. Nothing reaches the network. */
    static void preload() {
        OkHttpClient offline = HttpClients.of(
                        ConnectionOptions.defaults(), URI.create("http://preload.invalid"), Map.of())
                .newBuilder()
                .proxy(Proxy.NO_PROXY)
                .dns(host -> List.of())
                .build();
        okhttp3.Request request =
                new okhttp3.Request.Builder().url("http://preload.invalid").build();
        try {
            Retries.forOneRequest(ConnectionOptions.defaults())
                    .run(() -> offline.newCall(request).execute().close());
        } catch (FailsafeException e) {
            // The request was meant to fail.
        }
    }

    /** A connection like this one, with another message for when the service does not know the token. */
    public Connection refusedAs(String message) {
        return new Connection(address, token, options, message);
    }

    public URI address() {
        return address;
    }

    /** Sends a request and reads the answer, and starts again if the connection breaks. Every route is safe to repeat. */
    <T> T call(Request request, Reader<T> reader) {
        return repeating(() -> {
            try (InputStream answer = exchange(request, 0)) {
                return reader.read(answer);
            }
        });
    }

    byte[] bytes(Request request) {
        byte[] answer = call(request, in -> in.readNBytes(MAX_ANSWER_BYTES + 1));
        if (answer.length > MAX_ANSWER_BYTES) {
            throw notAService("its answer has over " + (MAX_ANSWER_BYTES >> 20) + " MiB");
        }
        return answer;
    }

    <T> T json(Request request, Class<T> type) {
        return Json.read(bytes(request), type)
                .orElseThrow(() -> new ServiceException(
                        ServiceException.UNREACHABLE,
                        "What answers at " + address
                                + " is an older Veilsearch service, or none, since its answer is not the expected JSON;"
                                + " upgrade the service, or check the address",
                        null));
    }

    /** Opens an answer for the caller to read and close. If the connection breaks then, reading throws ServiceException. */
    InputStream stream(Request request) {
        return stream(request, 0);
    }

    /** Opens an answer without its first bytes. It is empty if the whole answer has no more than those. */
    InputStream stream(Request request, long from) {
        return repeating(() -> exchange(request, from)).failingWith(this::unreachable);
    }

    /** Refuses further requests and closes the idle sockets. OkHttp's daemon threads end after a minute without work. */
    @Override
    public void close() {
        closed = true;
        http.connectionPool().evictAll();
    }

    /** Fails unless the service is as new as this client. An older one could store what it then cannot serve. */
    public void requireCurrentService() {
        Messages.Protocol offered = json(new Request("GET", "/v1/protocol", null, null), Messages.Protocol.class);
        if (offered.version() < Messages.Protocol.LATEST.version()) {
            throw olderService();
        }
    }

    private ServiceException olderService() {
        return new ServiceException(
                ErrorCode.FORBIDDEN.wireName(),
                "The service at " + address + " is of an older release than this client; upgrade the service",
                null);
    }

    ServiceException notAService(String symptom) {
        return new ServiceException(
                ServiceException.UNREACHABLE,
                "What answers at " + address + " is not a Veilsearch service (" + symptom
                        + "); check the address, and whether it needs https",
                null);
    }

    private <T> T repeating(CheckedSupplier<T> attempt) {
        try {
            return Retries.forOneRequest(options).get(attempt);
        } catch (FailsafeException e) {
            if (e.getCause() instanceof IOException failure
                    && !Thread.currentThread().isInterrupted()) {
                throw failure instanceof Retries.ComeBackLater answer ? answer.refusal : unreachable(failure);
            }
            Thread.currentThread().interrupt();
            throw new VeilsearchException("The operation was interrupted; run it again", e);
        }
    }

    private ServiceException unreachable(IOException cause) {
        Optional<String> proxy = HttpClients.proxyOf(http, address);
        String message = cause instanceof SSLPeerUnverifiedException || cause.getCause() instanceof CertificateException
                ? "The certificate of %s is not trusted (%s); check that it is current and names that host, and if it is private,"
                        + " put its issuer in a trust store for -Djavax.net.ssl.trustStore or ConnectionOptions.withSslContext"
                : proxy.isPresent()
                        ? "The service at %s does not answer (%s) through the proxy %s; check the address and password of that proxy, and then the service"
                        : "The service at %s does not answer (%s); check that it runs and that the address is right";
        return new ServiceException(
                ServiceException.UNREACHABLE, message.formatted(address, symptom(cause), proxy.orElse("")), cause);
    }

    private String symptom(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        } else if (failure instanceof SocketTimeoutException) {
            return "it timed out";
        } else if (failure instanceof SSLPeerUnverifiedException) {
            return "No name matching " + address.getHost() + " found";
        }
        return DurableFiles.reason(failure.getCause() instanceof ConnectException refused ? refused : failure);
    }

    private ResponseStream exchange(Request request, long from) throws IOException {
        long start = System.nanoTime();
        Response response = send(request, from);
        int status = response.code();
        LongConsumer report = received -> {
            if (closed) {
                // This request was under way when the connection was closed, and its socket has only now become idle.
                close();
            }
            long sent = request.body == null ? 0 : request.body.length();
            Duration duration = Duration.ofNanos(System.nanoTime() - start);
            options.listener().accept(new Answered(request.method, request.path, status, sent, received, duration));
        };
        ResponseStream answer = new ResponseStream(response.body().byteStream(), report);
        if (!response.isSuccessful()) {
            try (answer) {
                if (status == RANGE_PAST_THE_END && from > 0) {
                    return new ResponseStream(InputStream.nullInputStream(), received -> {});
                }
                throw refusal(response, Json.read(answer.readNBytes(PROBLEM_BYTES), Problem.class));
            }
        }
        try {
            if (status != PARTIAL_CONTENT) {
                answer.skip(from);
            } else if (!String.valueOf(response.header("Content-Range")).startsWith("bytes " + from + "-")) {
                throw notAService("it sends another part than was asked for");
            }
            return answer;
        } catch (IOException | RuntimeException e) {
            answer.close();
            throw e;
        }
    }

    private Response send(Request request, long from) throws IOException {
        HttpUrl url = HttpUrl.parse(address + request.path);
        if (closed) {
            throw new VeilsearchException("The client is closed; build a new one");
        } else if (url == null) {
            throw new UnknownHostException(address.getAuthority());
        }
        okhttp3.Request.Builder message = new okhttp3.Request.Builder()
                .url(url)
                .method(request.method, request.body == null ? null : request.body.streamed())
                .header("Accept", "application/json, application/octet-stream")
                // Ciphertext does not compress, and a small hostile answer must not unpack into a huge one.
                .header("Accept-Encoding", "identity")
                .header("Authorization", "Bearer " + BearerTokens.text(token.get()));
        if (request.collectionId != null) {
            message.header(Messages.COLLECTION_ID_HEADER, request.collectionId);
        }
        if (from > 0) {
            message.header("Range", "bytes=" + from + "-");
        }
        try {
            Response response = http.newCall(message.build()).execute();
            hasAnswered = true;
            return response;
        } catch (ConnectException e) {
            // Whoever stops a service on this machine wants to hear of it at once.
            throw hasAnswered && !Addresses.isLoopback(address.getHost())
                    ? new Retries.ComeBackLater(unreachable(e), Retries.Cause.RESTART, 0)
                    : e;
        } catch (SocketTimeoutException e) {
            // Unlike silence, a time-out while connecting is worth another attempt, which may reach another replica.
            throw new IOException("Connect timed out", e);
        } catch (ProtocolException e) {
            if (String.valueOf(e.getMessage()).startsWith("Unexpected status line")) {
                throw notAService("its answer is not HTTP");
            }
            throw e;
        }
    }

    private VeilsearchException refusal(Response response, Optional<Problem> problem) throws Retries.ComeBackLater {
        int status = response.code();
        if (status == ErrorCode.UNKNOWN_TOKEN.status()) {
            return new ServiceException(ErrorCode.UNKNOWN_TOKEN.wireName(), unknownTokenMessage, null);
        } else if (PASSING_STATUSES.contains(status)) {
            throw new Retries.ComeBackLater(
                    problem.map(each -> new ServiceException(each.code, each.detail, null))
                            .orElseGet(() -> unreachable(new IOException("HTTP " + status))),
                    status == TOO_MANY_REQUESTS
                            ? Retries.Cause.THROTTLING
                            : problem.isEmpty() ? Retries.Cause.RESTART : Retries.Cause.OTHER,
                    Retries.pauseMillis(response.headers()));
        } else if (problem.isEmpty()) {
            return ProxyLimits.explain(response, address).orElseGet(() -> notAService("HTTP " + status));
        } else if (problem.get().detail.startsWith(NO_SUCH_ROUTE)) {
            return olderService();
        }
        return problem.get().code.equals(ErrorCode.DAMAGED_OBJECT.wireName())
                ? new DamagedDataException(problem.get().detail)
                : new ServiceException(problem.get().code, problem.get().detail, null);
    }

    interface Reader<T> {
        T read(InputStream answer) throws IOException;
    }

    record Request(
            String method,
            String path,
            @Nullable String collectionId,
            @Nullable Body body) {}

    private record Answered(
            String method, String path, int status, long bytesSent, long bytesReceived, Duration duration)
            implements Exchange {}

    record Problem(String code, String detail) {}
}
