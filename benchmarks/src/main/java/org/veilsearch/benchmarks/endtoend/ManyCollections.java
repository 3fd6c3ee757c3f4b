package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;

/** One client with a heap of 128 MB, which holds on to a thousand collections whose tables need more than that. */
final class ManyCollections {
    private static final int COLLECTIONS = 1000;

    private ManyCollections() {}

    static void run() throws IOException {
        try (Deployment deployment = new Deployment("512m")) {
            deployment.run("128m", ManyCollections.class);
            System.out.print(deployment.lastOutput());
        }
    }

    public static void main(String[] arguments) throws IOException {
        Veilsearch client = Deployment.clientInChild().build();
        List<DocumentCollection> held = new ArrayList<>();
        String text = IntStream.range(0, 10_000).mapToObj(word -> "word" + word).collect(Collectors.joining(" "));
        for (int number = 0; number < COLLECTIONS; number++) {
            held.add(client.create("c" + number, CollectionOptions.of(Scheme.COMPACT)));
            held.get(number).add(Document.ofText("note", text));
        }
        Figures latency = new Figures();
        long found = held.stream()
                .mapToLong(each ->
                        latency.time(() -> each.search("word7", Mails.ALL)).total())
                .sum();
        latency.printLatency("a search in each, of which " + found + " found their note");
        System.gc();
        long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        Figures.print("heap in use", "%d MB, with %d collections held", used >> 20, held.size());
    }
}
