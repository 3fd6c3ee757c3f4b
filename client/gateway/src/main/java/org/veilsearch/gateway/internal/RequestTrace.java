package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Exchange;

/** Collects the requests to the service that one thread makes, itself or through threads that it starts, until closed. */
public final class RequestTrace implements AutoCloseable {
    private static final ThreadLocal<@Nullable RequestTrace> CURRENT = new InheritableThreadLocal<>();

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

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

    static Optional<RequestTrace> current() {
        return Optional.ofNullable(CURRENT.get()).filter(trace -> !trace.closed);
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    /** The number of requests and of their bytes, as in {@code 1;sent=0;received=71}. */
    String summary() {
        List<Request> all = requests();
        return all.size() + ";sent="
                + all.stream().mapToLong(Request::bytesSent).sum() + ";received="
                + all.stream().mapToLong(Request::bytesReceived).sum();
    }

    @Override
    public void close() {
        closed = true;
        CURRENT.remove();
    }

    @Schema(name = "ServiceRequest")
    record Request(String method, String path, int status, long bytesSent, long bytesReceived, double millis) {}
}
