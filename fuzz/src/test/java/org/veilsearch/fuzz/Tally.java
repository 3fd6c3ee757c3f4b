package org.veilsearch.fuzz;

import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;

/** Where a run's inputs and time went. A parser that accepts few inputs has had little but its decoder tested. */
final class Tally {
    private final Map<String, Count> byTag = new TreeMap<>();

    void add(String tag, boolean accepted, long nanos) {
        byTag.merge(tag, new Count(1, accepted ? 1 : 0, nanos), Count::plus);
    }

    void print(PrintStream out) {
        out.printf("%-6s %10s %10s %8s%n", "parser", "inputs", "accepted", "seconds");
        byTag.forEach((tag, count) ->
                out.printf("%-6s %10d %10d %8.1f%n", tag, count.inputs, count.accepted, count.nanos / 1e9));
    }

    private record Count(long inputs, long accepted, long nanos) {
        Count plus(Count other) {
            return new Count(inputs + other.inputs, accepted + other.accepted, nanos + other.nanos);
        }
    }
}
