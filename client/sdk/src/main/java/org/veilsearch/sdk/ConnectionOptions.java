package org.veilsearch.sdk;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** How to talk to a service. Immutable. */
public final class ConnectionOptions {
    private static final ConnectionOptions DEFAULTS =
            new ConnectionOptions(Duration.ofSeconds(10), Duration.ofMinutes(10), 4, false, null, exchange -> {});

    private final Duration connectTimeout;
    private final Duration readTimeout;
    private final int attempts;
    private final boolean plainHttp;
    private final @Nullable SSLContext sslContext;
    private final Consumer<Exchange> listener;

    private ConnectionOptions(
            Duration connectTimeout,
            Duration readTimeout,
            int attempts,
            boolean plainHttp,
            @Nullable SSLContext sslContext,
            Consumer<Exchange> listener) {
        if (connectTimeout.toMillis() < 1 || readTimeout.toMillis() < 1 || attempts < 1) {
            throw new IllegalArgumentException(
                    "A time-out is at least a millisecond, and there is at least one attempt");
        }
        this.connectTimeout = connectTimeout;
        this.readTimeout = readTimeout;
        this.attempts = attempts;
        this.plainHttp = plainHttp;
        this.sslContext = sslContext;
        this.listener = listener;
    }

    /** Ten seconds to connect, ten minutes of silence, four attempts, and HTTPS unless the service is on this machine. */
    public static ConnectionOptions defaults() {
        return DEFAULTS;
    }

    /** How long to wait for a connection. */
    public ConnectionOptions withConnectTimeout(Duration timeout) {
        return new ConnectionOptions(timeout, readTimeout, attempts, plainHttp, sslContext, listener);
    }

    /** How long the service may stay silent, and how long in all a request waits when it is told to come back later. */
    public ConnectionOptions withReadTimeout(Duration timeout) {
        return new ConnectionOptions(connectTimeout, timeout, attempts, plainHttp, sslContext, listener);
    }

    /** How often to make a request whose connection breaks, or that the service cannot take just now. Each is safe to repeat. */
    public ConnectionOptions withAttempts(int count) {
        return new ConnectionOptions(connectTimeout, readTimeout, count, plainHttp, sslContext, listener);
    }

    /** Allows {@code http} to another machine. The network can then read the token, and all that the service learns. */
    public ConnectionOptions withPlainHttp(boolean allowed) {
        return new ConnectionOptions(connectTimeout, readTimeout, attempts, allowed, sslContext, listener);
    }

    /** Trusts this context's certificates in place of the JVM's. */
    public ConnectionOptions withSslContext(SSLContext context) {
        return new ConnectionOptions(connectTimeout, readTimeout, attempts, plainHttp, context, listener);
    }

    /** Hears of each answered request, on the thread that made it. Uploads and ranges have threads of their own. */
    public ConnectionOptions withListener(Consumer<Exchange> listener) {
        return new ConnectionOptions(connectTimeout, readTimeout, attempts, plainHttp, sslContext, listener);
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
}
