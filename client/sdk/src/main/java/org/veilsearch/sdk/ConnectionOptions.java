package org.veilsearch.sdk;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** How to talk to a service. Immutable. */
public final class ConnectionOptions {
    private Duration connectTimeout = Duration.ofSeconds(10);
    private Duration readTimeout = Duration.ofMinutes(10);
    private int attempts = 4;
    private Duration restartPatience = Duration.ofMinutes(1);
    private boolean plainHttp;
    private @Nullable SSLContext sslContext;
    private Consumer<Exchange> listener = exchange -> {};

    private ConnectionOptions() {}

    /** Ten seconds to connect, ten minutes of silence, four attempts, and HTTPS unless the service is on this machine. */
    public static ConnectionOptions defaults() {
        return new ConnectionOptions();
    }

    /** How long to wait for a connection. */
    public ConnectionOptions withConnectTimeout(Duration timeout) {
        return with(copy -> copy.connectTimeout = timeout);
    }

    /** How long the service may stay silent, and how long in all a request waits when it is told to come back later. */
    public ConnectionOptions withReadTimeout(Duration timeout) {
        return with(copy -> copy.readTimeout = timeout);
    }

    /**
     * How often to make a request whose connection breaks, or that the service cannot take just now. Each is safe to repeat.
     * A client that sets this does not wait for a {@linkplain #restartPatience restart} beyond it.
     */
    public ConnectionOptions withAttempts(int count) {
        return with(copy -> {
            copy.attempts = count;
            copy.restartPatience = Duration.ZERO;
        });
    }

    /** Allows {@code http} to another machine. The network can then read the token, and all that the service learns. */
    public ConnectionOptions withPlainHttp(boolean allowed) {
        return with(copy -> copy.plainHttp = allowed);
    }

    /** Trusts this context's certificates in place of the JVM's. */
    public ConnectionOptions withSslContext(SSLContext context) {
        return with(copy -> copy.sslContext = context);
    }

    /** Hears of each answered request, on the thread that made it. Uploads and ranges have threads of their own. */
    public ConnectionOptions withListener(Consumer<Exchange> listener) {
        return with(copy -> copy.listener = listener);
    }

    /** See {@link #withConnectTimeout}. */
    public Duration connectTimeout() {
        return connectTimeout;
    }

    /** See {@link #withReadTimeout}. */
    public Duration readTimeout() {
        return readTimeout;
    }

    /** See {@link #withAttempts}. */
    public int attempts() {
        return attempts;
    }

    /**
     * How long a request is repeated while a proxy has no replica, or while another machine that has answered refuses
     * connections. It is a minute, unless the attempts are set.
     */
    public Duration restartPatience() {
        return restartPatience;
    }

    /** See {@link #withPlainHttp}. */
    public boolean plainHttp() {
        return plainHttp;
    }

    /** See {@link #withSslContext}. */
    public Optional<SSLContext> sslContext() {
        return Optional.ofNullable(sslContext);
    }

    /** See {@link #withListener}. */
    public Consumer<Exchange> listener() {
        return listener;
    }

    private ConnectionOptions with(Consumer<ConnectionOptions> change) {
        ConnectionOptions copy = new ConnectionOptions();
        copy.connectTimeout = connectTimeout;
        copy.readTimeout = readTimeout;
        copy.attempts = attempts;
        copy.restartPatience = restartPatience;
        copy.plainHttp = plainHttp;
        copy.sslContext = sslContext;
        copy.listener = listener;
        change.accept(copy);
        if (copy.connectTimeout.toMillis() < 1 || copy.readTimeout.toMillis() < 1 || copy.attempts < 1) {
            throw new IllegalArgumentException(
                    "A time-out is at least a millisecond, and there is at least one attempt");
        }
        return copy;
    }
}
