package org.veilsearch.sdk.internal.concurrent;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs the requests of a split search at once, so that different replicas can serve them. */
public final class ParallelRequests {
    private ParallelRequests() {}

    /** The answer to each of so many parts, in order. */
    public static <T> List<T> ask(int parts, int atOnce, IntFunction<T> request) {
        if (parts < 2 || atOnce < 2) {
            return IntStream.range(0, parts).mapToObj(request).toList();
        }
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(parts, atOnce));
        try {
            return IntStream.range(0, parts)
                    .mapToObj(part -> threads.submit(() -> request.apply(part)))
                    .toList()
                    .stream()
                    .map(UncheckedWaits::await)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
