package org.veilsearch.benchmarks.endtoend;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsearch.sdk.SearchResult;

/** Many clients at once, each in a loop, and what they measured. */
final class Load {
    private final Map<String, Figures> latencies = new ConcurrentSkipListMap<>();
    private final Map<String, Long> errors = new ConcurrentSkipListMap<>();

    /** The step gets its client's number. */
    void run(int clients, Duration time, IntConsumer step) {
        long end = System.nanoTime() + time.toNanos();
        IntStream.range(0, clients)
                .mapToObj(client -> CompletableFuture.runAsync(
                        () -> {
                            while (System.nanoTime() - end < 0) {
                                try {
                                    step.accept(client);
                                } catch (RuntimeException e) {
                                    errors.merge(e.toString(), 1L, Long::sum);
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    <T> T time(String operation, Supplier<T> work) {
        return latencies.computeIfAbsent(operation, unused -> new Figures()).time(work);
    }

    void print(Duration time) {
        latencies.forEach((operation, figures) -> Figures.print(
                "  " + operation,
                "%.1f a second; median %.0f ms, 95%% under %.0f, 99%% under %.0f",
                (double) figures.count() / time.toSeconds(),
                figures.median(),
                figures.quantile(0.95),
                figures.quantile(0.99)));
        Figures.print("  errors", "%s", errors.isEmpty() ? "none" : errors);
    }

    static void requireKept(Set<String> acknowledged, SearchResult found) {
        Set<String> ids = found.hits().stream().map(hit -> hit.document().id()).collect(Collectors.toSet());
        if (acknowledged.isEmpty() || !ids.containsAll(acknowledged)) {
            throw new IllegalStateException("Nothing was acknowledged, or some of it is lost");
        }
        Figures.print("  acknowledged adds", "%,d, all found", acknowledged.size());
    }
}
