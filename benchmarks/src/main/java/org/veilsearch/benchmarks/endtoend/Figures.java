package org.veilsearch.benchmarks.endtoend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Measurements of one thing. */
final class Figures {
    private final List<Double> values = Collections.synchronizedList(new ArrayList<>());

    static void print(String what, String format, Object... values) {
        System.out.printf("%-62s %s%n", what, String.format(Locale.ROOT, format, values));
    }

    void add(double value) {
        values.add(value);
    }

    /** Adds the work's time in milliseconds. */
    <T> T time(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        add((System.nanoTime() - start) / 1e6);
        return result;
    }

    int count() {
        return values.size();
    }

    double median() {
        return quantile(0.5);
    }

    double mean() {
        return values.stream().mapToDouble(value -> value).average().orElseThrow();
    }

    double quantile(double share) {
        return values.stream().sorted().toList().get(Math.min(values.size() - 1, (int) (share * values.size())));
    }

    void printLatency(String what) {
        print(what, "median %.2f ms, 95%% under %.2f ms, of %d", median(), quantile(0.95), values.size());
    }

    void printRatios(String what, Figures peer) {
        print(
                what,
                "%.2f times at the median, %.2f times at 95%%",
                median() / peer.median(),
                quantile(0.95) / peer.quantile(0.95));
    }

    void printSeconds(String what) {
        print(what, "median %.2f s, from %.2f to %.2f s", median(), quantile(0), quantile(1));
    }
}
