package org.veilsearch.gateway.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Exchange;

/** Collects the requests to the service that one thread makes, itself or through threads that it starts, until closed. */
public final class RequestTrace implements AutoCloseable {
    private static final ThreadLocal<@Nullable RequestTrace> CURRENT = new InheritableThreadLocal<>();

    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** A pool's thread inherits the trace, and can outlive it. */
    private volatile boolean closed;

    RequestTrace() {
        CURRENT.set(this);
    }

    /** The listener for the clients behind a gateway's {@link Library}. */
    public static void record(Exchange exchange) {
        RequestTrace trace = CURRENT.get();
        if (trace != null && !trace.closed) {
            trace.requests.add(new Request(
                    exchange.method(),
                    exchange.path(),
                    exchange.status(),
                    exchange.bytesSent(),
                    exchange.bytesReceived(),
                    Math.round(exchange.duration().toNanos() / 1e5) / 10.0));
        }
    }

    @Override
    public void close() {
        closed = true;
        CURRENT.remove();
    }

    record Request(String method, String path, int status, long bytesSent, long bytesReceived, double millis) {}
}
