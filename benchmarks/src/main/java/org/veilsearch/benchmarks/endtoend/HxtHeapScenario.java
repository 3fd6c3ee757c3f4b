package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.stream.IntStream;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;

/** What stays on the heap of a client of {@code hxt} for each further document, with a small cache of pages that is full. */
final class HxtHeapScenario {
    private static final int FEW = 20_000;
    private static final int MANY = 100_000;
    private static final long CACHE_BYTES = 1 << 20;

    private HxtHeapScenario() {}

    static void run() throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            deployment.command("1g", "create", "notes", "--scheme", "hxt", "--local-segment-bytes", 0);
            long withFew = heldAfterAdding(deployment, 0, FEW);
            long withMany = heldAfterAdding(deployment, FEW, MANY);
            Figures.print(
                    "held by a client that has searched",
                    "%,d bytes for %,d documents, %,d for %,d",
                    withFew,
                    FEW,
                    withMany,
                    MANY);
            Figures.print("for each further document", "%.1f bytes", (double) (withMany - withFew) / (MANY - FEW));
        }
    }

    private static long heldAfterAdding(Deployment deployment, int from, int to) throws IOException {
        try (Veilsearch writer = deployment.client(deployment.keyring()).build()) {
            writer.open("notes")
                    .addAll(IntStream.range(from, to)
                            .mapToObj(number -> Document.ofText("note " + number, "gas price word" + number))
                            .toList());
        }
        // The first reader leaves behind what any process loads once.
        held(deployment, to);
        return held(deployment, to);
    }

    /** The search has every document as a hit, and reads every row of the tables. */
    private static long held(Deployment deployment, int documents) throws IOException {
        Veilsearch.Builder builder = deployment.client(deployment.keyring()).memoryBytes(CACHE_BYTES);
        long before = usedHeap();
        try (Veilsearch reader = builder.build()) {
            DocumentCollection notes = reader.open("notes");
            Check.that(notes.search("gas price", Mails.ALL).hits().size() == documents, "every document is found");
            try {
                return usedHeap() - before;
            } finally {
                Reference.reachabilityFence(notes);
            }
        }
    }

    private static long usedHeap() {
        for (int round = 0; round < 3; round++) {
            ManagementFactory.getMemoryMXBean().gc();
        }
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
