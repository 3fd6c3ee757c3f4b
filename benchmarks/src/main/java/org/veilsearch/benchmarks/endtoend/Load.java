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
    private long elapsedNanos;

    /** The step gets its client's number. */
    void run(int clients, Duration time, IntConsumer step) {
        long start = System.nanoTime();
        long end = start + time.toNanos();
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
        elapsedNanos += System.nanoTime() - start;
    }

    <T> T time(String operation, Supplier<T> work) {
        return latencies.computeIfAbsent(operation, unused -> new Figures()).time(work);
    }

    /** Only what succeeded counts, over the time of all runs, up to their last answers. */
    double perSecond(String operation) {
        return latencies.getOrDefault(operation, new Figures()).count() * 1e9 / elapsedNanos;
    }

    void print() {
        latencies.values().removeIf(figures -> figures.count() == 0);
        latencies.forEach((operation, figures) -> Figures.print(
                "  " + operation,
                "%.1f a second; median %.0f ms, 95%% under %.0f, 99%% under %.0f",
                perSecond(operation),
                figures.median(),
                figures.quantile(0.95),
                figures.quantile(0.99)));
        Figures.print("  errors", "%s", errors.isEmpty() ? "none" : errors);
    }

    static void requireKept(Set<String> acknowledged, SearchResult found) {
        requireKept(
                acknowledged,
                found.hits().stream().map(hit -> hit.document().id()).collect(Collectors.toSet()));
    }

    static void requireKept(Set<String> acknowledged, Set<String> ids) {
        if (acknowledged.isEmpty() || !ids.containsAll(acknowledged)) {
            throw new IllegalStateException("Nothing was acknowledged, or some of it is lost");
        }
        Figures.print("  acknowledged adds", "%,d, all found", acknowledged.size());
    }
}
