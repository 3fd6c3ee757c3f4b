package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.SearchOptions;

/** HXT: the import, and the processor time of both sides for each candidate and further term. */
final class HxtScenario {
    private static final SearchOptions FIRST_PAGE = SearchOptions.defaults().withSnippets(false);

    private HxtScenario() {}

    static void run(Mails mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            deployment.command("1g", "create", "mail", "--scheme", "hxt", "--local-segment-bytes", 0);
            Figures.print(
                    "add 10,000 mails, heaps of 1 GB",
                    "%.1f s",
                    deployment.command("1g", "add", "mail", mails.first(10_000)));
            List<Set<String>> terms = mails.terms(10_000);
            Map<String, Long> counts = terms.stream()
                    .flatMap(Set::stream)
                    .collect(Collectors.groupingBy(term -> term, Collectors.counting()));
            long pairs = terms.stream().mapToLong(Set::size).sum();
            Figures.print(
                    "index with padding and tables",
                    "%.0f bytes for each of %,d pairs",
                    (double) deployment.indexBytes() / pairs,
                    pairs);
            DocumentCollection collection = deployment.open("mail");
            Mails.queries(terms, 2, 150, 1).forEach(words -> collection.search(String.join(" ", words), FIRST_PAGE));
            for (int length : List.of(2, 3)) {
                Figures latency = new Figures();
                long tests = 0;
                double before = deployment.cpuMillis();
                for (List<String> words : Mails.queries(terms, length, 200, 2)) {
                    latency.time(() -> collection.search(String.join(" ", words), FIRST_PAGE));
                    tests += (length - 1)
                            * words.stream()
                                    .mapToLong(word -> counts.getOrDefault(word, 0L))
                                    .min()
                                    .orElseThrow();
                }
                Figures.print(
                        length + " words, CPU of both sides",
                        "%.3f ms for each of %,d candidates and further terms",
                        (deployment.cpuMillis() - before) / tests,
                        tests);
                latency.printLatency("  latency");
            }
        }
    }
}
