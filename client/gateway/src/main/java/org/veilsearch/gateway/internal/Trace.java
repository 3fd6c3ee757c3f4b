package org.veilsearch.gateway.internal;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Exchange;

/** Collects the requests to the service that one thread makes, itself or through threads that it starts. */
public final class Trace {
    private static final ThreadLocal<@Nullable Trace> CURRENT = new InheritableThreadLocal<>();

    /** Absent once the work is done, since a pool's thread can outlive it. */
    private @Nullable List<Request> seen;

    private Trace(List<Request> seen) {
        this.seen = seen;
    }

    /** The listener for the clients behind a gateway's {@link Library}. */
    public static void hear(Exchange exchange) {
        Trace trace = CURRENT.get();
        if (trace != null) {
            trace.add(new Request(
                    exchange.method(),
                    exchange.path(),
                    exchange.status(),
                    exchange.bytesSent(),
                    exchange.bytesReceived(),
                    Math.round(exchange.duration().toNanos() / 1e5) / 10.0));
        }
    }

    static <T> T into(List<Request> seen, Supplier<T> work) {
        Trace trace = new Trace(seen);
        CURRENT.set(trace);
        try {
            return work.get();
        } finally {
            CURRENT.remove();
            trace.end();
        }
    }

    private synchronized void add(Request request) {
        if (seen != null) {
            seen.add(request);
        }
    }

    private synchronized void end() {
        seen = null;
    }

    record Request(String method, String path, int status, long bytesSent, long bytesReceived, double millis) {}
}
