package org.veilsearch.sdk.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.Pauses;

/**
 * HTTP to one service. It is the JDK's older client, which times out a stalled body, streams uploads from the calling
 * thread, and starts in a fraction of the newer one's time.
 */
public final class Connection {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int SILENCE_MILLIS = 600_000;
    private static final int ATTEMPTS = 4;
    private static final int FIRST_PAUSE_MILLIS = 50;
    private static final int BUFFERED_BYTES = 1 << 20;
    private static final int PROBLEM_BYTES = 1 << 16;
    private static final Set<Integer> PASSING_STATUSES = Set.of(502, 503, 504);

    private final URI address;
    private final SecretBytes token;

    private final String refusal;

    public Connection(URI address, SecretBytes token) {
        this(
                address,
                token,
                "The service at " + requireAddress(address)
                        + " does not accept the token, which is wrong, expired or withdrawn; use one that it issued");
    }

    private Connection(URI address, SecretBytes token, String refusal) {
        this.refusal = refusal;
        this.address = requireAddress(address);
        this.token = token;
        if (!new String(token.expose(), UTF_8).matches("[!-~]+")) {
            throw new VeilsearchException(
                    "The token is empty, or has a space or a character outside ASCII; copy it again");
        }
    }

    /** With another message for when the service does not know the token. */
    public Connection refusedAs(String message) {
        return new Connection(address, token, message);
    }

    public static URI readAddress(Decoder in) {
        try {
            return requireAddress(new URI(in.string()));
        } catch (URISyntaxException e) {
            throw new DamagedDataException("The service's address is not a URL; ask the owner for a new file");
        }
    }

    /** The address without a last slash, if it can be a service's. */
    public static URI requireAddress(URI address) {
        boolean web = "http".equalsIgnoreCase(address.getScheme()) || "https".equalsIgnoreCase(address.getScheme());
        if (!web
                || address.getHost() == null
                || address.getPort() > 0xffff
                || address.getUserInfo() != null
                || address.getQuery() != null
                || address.getFragment() != null) {
            throw new VeilsearchException(
                    "The service's address is not a plain URL; give one such as http://127.0.0.1:8470");
        }
        return URI.create(address.toString().replaceAll("/+$", ""));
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
                "What answers at " + address + " is not a Veilsearch service (" + symptom + "); check the address",
                null);
    }

    private <T> T repeating(Attempt<T> attempt) {
        for (int count = 1; ; count++) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (count == ATTEMPTS
                        || e instanceof SocketTimeoutException
                        || e instanceof UnknownHostException
                        || e instanceof SSLHandshakeException) {
                    throw unreachable(e);
                }
                Pauses.sleep(FIRST_PAUSE_MILLIS << count);
            }
        }
    }

    private ServiceException unreachable(IOException cause) {
        return new ServiceException(
                ServiceException.UNREACHABLE,
                "The service at %s does not answer (%s); check that it runs and that the address is right"
                        .formatted(
                                address,
                                cause instanceof UnknownHostException ? "unknown host" : DurableFiles.reason(cause)),
                cause);
    }

    private InputStream exchange(Request request) throws IOException {
        HttpURLConnection http = open(request);
        try {
            if (request.body != null) {
                send(http, request.body);
            }
            int status = http.getResponseCode();
            if (status / 100 != 2) {
                throw refusal(http, status);
            }
            return new ResponseStream(http.getInputStream(), http.getContentLengthLong());
        } catch (IOException | RuntimeException e) {
            http.disconnect();
            throw e;
        }
    }

    private HttpURLConnection open(Request request) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(address + request.path).toURL().openConnection();
        http.setRequestMethod(request.method);
        http.setConnectTimeout(CONNECT_MILLIS);
        http.setReadTimeout(SILENCE_MILLIS);
        http.setInstanceFollowRedirects(false);
        http.setUseCaches(false);
        http.setRequestProperty("Accept", "application/json, application/octet-stream");
        http.setRequestProperty("Authorization", "Bearer " + new String(token.expose(), UTF_8));
        if (request.collectionId != null) {
            http.setRequestProperty(Messages.COLLECTION_ID_HEADER, request.collectionId);
        }
        return http;
    }

    private static void send(HttpURLConnection http, Body body) throws IOException {
        http.setDoOutput(true);
        http.setRequestProperty("Content-Type", body.type());
        if (body.length() > BUFFERED_BYTES) {
            http.setFixedLengthStreamingMode(body.length());
        }
        OutputStream out = http.getOutputStream();
        body.content().writeTo(out);
        out.close();
    }

    private VeilsearchException refusal(HttpURLConnection http, int status) throws IOException {
        Optional<Problem> problem;
        try (InputStream in = http.getErrorStream()) {
            problem = in == null ? Optional.empty() : Json.read(in.readNBytes(PROBLEM_BYTES), Problem.class);
        }
        if (status == ErrorCode.UNKNOWN_TOKEN.status()) {
            return new ServiceException(ErrorCode.UNKNOWN_TOKEN.wireName(), refusal, null);
        } else if (problem.isEmpty() && PASSING_STATUSES.contains(status)) {
            throw new IOException("HTTP " + status);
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

    record Problem(String code, String detail) {}
}
