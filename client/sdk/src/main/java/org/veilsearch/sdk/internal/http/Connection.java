package org.veilsearch.sdk.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Exchange;
import org.veilsearch.sdk.ServiceException;

/**
 * HTTP to one service. It is the JDK's older client, which times out a stalled body, streams uploads from the caller's
 * code, and starts in a fraction of the newer one's time.
 */
public final class Connection {
    private static final int BUFFERED_BYTES = 1 << 20;

    /** A socket takes this much without waiting for the other end. */
    private static final int SOCKET_BYTES = 16 << 10;

    private static final int PROBLEM_BYTES = 1 << 16;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<Integer> PASSING_STATUSES = Set.of(TOO_MANY_REQUESTS, 502, 503, 504);

    private final URI address;
    private final SecretBytes token;
    private final ConnectionOptions options;
    private final String refusal;
    /** One factory for all requests, because the JDK reuses a connection only for the same one. */
    private final @Nullable SSLSocketFactory sockets;

    public Connection(URI address, SecretBytes token, ConnectionOptions options) {
        this(
                address,
                token,
                options,
                "The service at " + Addresses.require(address)
                        + " does not accept the token, which is wrong, expired or withdrawn; use one that it issued");
    }

    private Connection(URI address, SecretBytes token, ConnectionOptions options, String refusal) {
        this.address = Addresses.require(address);
        this.token = token;
        this.options = options;
        this.refusal = refusal;
        this.sockets = options.sslContext().map(SSLContext::getSocketFactory).orElse(null);
        if (!new String(token.expose(), UTF_8).matches("[!-~]+")) {
            throw new VeilsearchException(
                    "The token is empty, or has a space or a character outside ASCII; copy it again");
        } else if (Addresses.isExposed(address) && !options.plainHttp()) {
            throw new VeilsearchException(
                    this.address
                            + " is plain HTTP to another machine, so the network could read the token and watch searches;"
                            + " use https, or allow it with --allow-http, veilsearch.allow-plain-http or ConnectionOptions.withPlainHttp");
        }
    }

    /** With another message for when the service does not know the token. */
    public Connection refusedAs(String message) {
        return new Connection(address, token, options, message);
    }

    URI address() {
        return address;
    }

    /** Sends a request and reads the answer, and starts again if the connection breaks. Every route is safe to repeat. */
    <T> T call(Request request, Reader<T> reader) {
        return repeating(() -> {
            try (InputStream answer = exchange(request)) {
                return reader.read(answer);
            }
        });
    }

    /**
     * Opens an answer for the caller to read and close. A broken connection is unchecked here, so that no reader can
     * mistake it for damaged data or for a failure of its own output.
     */
    InputStream stream(Request request) {
        return new FilterInputStream(repeating(() -> exchange(request))) {
            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                try {
                    return in.read(target, offset, length);
                } catch (IOException e) {
                    throw unreachable(e);
                }
            }
        };
    }

    ServiceException notAService(String symptom) {
        return new ServiceException(
                ServiceException.UNREACHABLE,
                "What answers at " + address + " is not a Veilsearch service (" + symptom
                        + "); check the address, and whether it needs https",
                null);
    }

    private <T> T repeating(Attempt<T> attempt) {
        for (Retries retries = new Retries(options); ; ) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (!retries.waitedAfter(e)) {
                    throw e instanceof Retries.Later later ? later.refusal : unreachable(e);
                }
            }
        }
    }

    private ServiceException unreachable(IOException cause) {
        if (cause.getCause() instanceof CertificateException) {
            return new ServiceException(
                    ServiceException.UNREACHABLE,
                    "The certificate of " + address + " is not trusted (" + DurableFiles.reason(cause)
                            + "); check that it is current and names that host, and if it is private, put its issuer in"
                            + " a trust store for -Djavax.net.ssl.trustStore or ConnectionOptions.withSslContext",
                    cause);
        }
        return new ServiceException(
                ServiceException.UNREACHABLE,
                "The service at %s does not answer (%s); check that it runs and that the address is right"
                        .formatted(
                                address,
                                cause instanceof UnknownHostException ? "unknown host" : DurableFiles.reason(cause)),
                cause);
    }

    private InputStream exchange(Request request) throws IOException {
        long start = System.nanoTime();
        HttpURLConnection http = open(request);
        try {
            int status = send(http, request.body);
            LongConsumer report = received -> options.listener()
                    .accept(new Answered(
                            request.method,
                            request.path,
                            status,
                            request.body == null ? 0 : request.body.length(),
                            received,
                            Duration.ofNanos(System.nanoTime() - start)));
            if (status / 100 != 2) {
                report.accept(0);
                throw refusal(http, status);
            }
            return new ResponseStream(http.getInputStream(), http.getContentLengthLong(), report);
        } catch (InterruptedIOException e) {
            TimedWrites.abandon(http);
            throw e;
        } catch (IOException | RuntimeException e) {
            http.disconnect();
            throw e;
        }
    }

    private HttpURLConnection open(Request request) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(address + request.path).toURL().openConnection();
        http.setRequestMethod(request.method);
        http.setConnectTimeout(
                (int) Math.min(Integer.MAX_VALUE, options.connectTimeout().toMillis()));
        http.setReadTimeout(
                (int) Math.min(Integer.MAX_VALUE, options.readTimeout().toMillis()));
        if (sockets != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(sockets);
        }
        http.setInstanceFollowRedirects(false);
        http.setUseCaches(false);
        http.setRequestProperty("Accept", "application/json, application/octet-stream");
        http.setRequestProperty("Authorization", "Bearer " + new String(token.expose(), UTF_8));
        if (request.collectionId != null) {
            http.setRequestProperty(Messages.COLLECTION_ID_HEADER, request.collectionId);
        }
        return http;
    }

    /** Returns the answer's status. */
    private int send(HttpURLConnection http, @Nullable Body body) throws IOException {
        if (body == null) {
            connect(http);
            return http.getResponseCode();
        }
        boolean streamed = body.length() > BUFFERED_BYTES;
        http.setDoOutput(true);
        http.setRequestProperty("Content-Type", body.type());
        if (streamed) {
            http.setFixedLengthStreamingMode(body.length());
        }
        connect(http);
        OutputStream out =
                streamed ? TimedWrites.to(http.getOutputStream(), options.readTimeout()) : http.getOutputStream();
        body.content().writeTo(out);
        out.close();
        // A buffered body goes out only now.
        return streamed || body.length() <= SOCKET_BYTES
                ? http.getResponseCode()
                : TimedWrites.within(options.readTimeout().multipliedBy(2), http::getResponseCode);
    }

    /** Unlike other time-outs, this one is worth another attempt, which may reach another replica. */
    private static void connect(HttpURLConnection http) throws IOException {
        try {
            http.connect();
        } catch (SocketTimeoutException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private VeilsearchException refusal(HttpURLConnection http, int status) throws IOException {
        Optional<Problem> problem;
        try (InputStream in = http.getErrorStream()) {
            problem = in == null ? Optional.empty() : Json.read(in.readNBytes(PROBLEM_BYTES), Problem.class);
        }
        if (status == ErrorCode.UNKNOWN_TOKEN.status()) {
            return new ServiceException(ErrorCode.UNKNOWN_TOKEN.wireName(), refusal, null);
        } else if (PASSING_STATUSES.contains(status)) {
            throw new Retries.Later(
                    problem.map(each -> new ServiceException(each.code, each.detail, null))
                            .orElseGet(() -> unreachable(new IOException("HTTP " + status))),
                    status == TOO_MANY_REQUESTS,
                    Math.max(0, http.getHeaderFieldInt("Retry-After", 0)));
        } else if (problem.isEmpty()) {
            return notAService("HTTP " + status);
        }
        return problem.get().code.equals(ErrorCode.DAMAGED_OBJECT.wireName())
                ? new DamagedDataException(problem.get().detail)
                : new ServiceException(problem.get().code, problem.get().detail, null);
    }

    interface Reader<T> {
        T read(InputStream answer) throws IOException;
    }

    private interface Attempt<T> {
        T run() throws IOException;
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
