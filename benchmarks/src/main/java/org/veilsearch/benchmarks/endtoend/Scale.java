package org.veilsearch.benchmarks.endtoend;

import java.time.Duration;

/** Shrinks a scenario's mails, queries and times, so that it can be tried out in seconds. */
final class Scale {
    static final double SHARE = Double.parseDouble(System.getenv().getOrDefault("VEILSEARCH_BENCHMARK_SCALE", "1"));

    private Scale() {}

    static int of(int count) {
        return (int) Math.ceil(count * SHARE);
    }

    static Duration seconds(int seconds) {
        return Duration.ofSeconds(of(seconds));
    }
}
