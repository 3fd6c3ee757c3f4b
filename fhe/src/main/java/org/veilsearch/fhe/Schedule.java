package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.signal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Which nodes of a netlist can run next. Those with the longest chain after them go first, so that the chain does not
 * remain at the end with only one thread to run it. Not thread-safe.
 */
final class Schedule {
    private final List<List<Integer>> readers;
    private final int[] missingInputs;
    private final Queue<Integer> ready;
    private int done;

    Schedule(Netlist netlist) {
        int count = netlist.nodes().size();
        int[] chain = new int[count];
        this.readers =
                Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
        this.missingInputs = new int[count];
        this.ready = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(node -> -chain[node]).thenComparingInt(node -> node));
        for (int node = count - 1; node >= 0; node--) {
            for (int input : netlist.nodes().get(node).inputs()) {
                int source = signal(input) - netlist.firstNode();
                if (source >= 0) {
                    readers.get(source).add(node);
                    missingInputs[node]++;
                    chain[source] = Math.max(chain[source], chain[node] + 1);
                }
            }
            if (missingInputs[node] == 0) {
                ready.add(node);
            }
        }
    }

    /** One thread's share of the ready nodes, which may be none. */
    List<Integer> take(int threads) {
        int share = Math.min(GateEngine.MAX_BATCH, (ready.size() + threads - 1) / threads);
        return Stream.generate(ready::remove).limit(share).toList();
    }

    void finish(int node) {
        done++;
        for (int reader : readers.get(node)) {
            if (--missingInputs[reader] == 0) {
                ready.add(reader);
            }
        }
    }

    int done() {
        return done;
    }
}
