package org.veilsearch.gateway.internal;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Exchange;

/** Collects the requests to the service that one thread makes. */
public final class Trace {
    private static final ThreadLocal<@Nullable List<Request>> SEEN = new ThreadLocal<>();

    private Trace() {}

    /** The listener for the clients behind a gateway's {@link Library}. */
    public static void hear(Exchange exchange) {
        List<Request> seen = SEEN.get();
        if (seen != null) {
            seen.add(new Request(
                    exchange.method(),
                    exchange.path(),
                    exchange.status(),
                    exchange.bytesSent(),
                    exchange.bytesReceived(),
                    Math.round(exchange.duration().toNanos() / 1e5) / 10.0));
        }
    }

    static <T> T into(List<Request> seen, Supplier<T> work) {
        SEEN.set(seen);
        try {
            return work.get();
        } finally {
            SEEN.remove();
        }
    }

    record Request(String method, String path, int status, long bytesSent, long bytesReceived, double millis) {}
}
