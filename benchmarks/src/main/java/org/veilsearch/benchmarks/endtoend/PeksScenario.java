package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;

/** A PEKS inbox: its tags and the latency of a rare word beside the first format's, and its hits beside a full-text index's. */
final class PeksScenario {
    private static final int FEW_HITS = 50;
    private static final int FIRST_FORMAT_KEYWORDS = 16;
    private static final int WARM_UPS = 600;
    private static final int TIMED = 150;

    private PeksScenario() {}

    static void run(Mails mails) throws IOException {
        List<Document> documents = InboxScenarios.read(mails);
        TagComparison.run(documents);
        latency(documents);
        queries(documents);
    }

    /** Both inboxes get the same words in turns: keywords of a random mail that under 50 mails have anywhere. */
    static void latency(List<Document> mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            DocumentCollection first = InboxScenarios.fill(deployment, Scheme.PEKS, FIRST_FORMAT_KEYWORDS, mails);
            DocumentCollection second = InboxScenarios.fill(deployment, Scheme.PEKS, 0, mails);
            KeywordPolicy policy = KeywordPolicy.of(FIRST_FORMAT_KEYWORDS, List.of(), Mails.ANALYSER);
            Map<String, Long> counts = mails.parallelStream()
                    .flatMap(mail -> Mails.ANALYSER.terms(Metadata.of(mail), mail.text()).stream()
                            .map(term -> term.replaceFirst("^:(from|to):", ""))
                            .distinct())
                    .collect(Collectors.groupingBy(term -> term, Collectors.counting()));
            List<List<String>> keywords = mails.parallelStream()
                    .map(mail -> policy.choose(Mails.ANALYSER, Metadata.of(mail), mail.text()))
                    .toList();
            List<String> words = Mails.queries(keywords, 1, 20_000, 1).stream()
                    .map(one -> one.get(0))
                    .filter(word -> counts.getOrDefault(word, 0L) < FEW_HITS)
                    .distinct()
                    .limit(WARM_UPS + TIMED)
                    .toList();
            Figures old = new Figures();
            Figures now = new Figures();
            Figures oldHits = new Figures();
            Figures hits = new Figures();
            for (int i = 0; i < words.size(); i++) {
                String word = words.get(i);
                oldHits.add((double) (i < WARM_UPS ? new Figures() : old)
                        .time(() -> first.search(word))
                        .total());
                long total = (i < WARM_UPS ? new Figures() : now)
                        .time(() -> second.search(word))
                        .total();
                hits.add((double) total);
                if (total != counts.getOrDefault(word, 0L)) {
                    throw new IllegalStateException("The inbox has the wrong number of hits for " + word);
                }
            }
            now.printLatency("one word with under 50 hits, first page with snippets");
            old.printLatency("  the first format");
            now.printRatios("  ours against it", old);
            Figures.print("  median hits", "%.0f, against %.0f", hits.median(), oldHits.median());
        }
    }

    /** Fails unless every query has the same hits as in a compact collection, which Lucene searches. */
    static void queries(List<Document> mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            DocumentCollection inbox = InboxScenarios.fill(deployment, Scheme.PEKS, 0, mails);
            DocumentCollection text = InboxScenarios.fill(deployment, Scheme.COMPACT, 0, mails);
            Figures hits = new Figures();
            for (String query : QueryForms.seeded(mails, 200, 20)) {
                Set<String> found = names(inbox.search(query, Mails.ALL));
                if (!found.equals(names(text.search(query, Mails.ALL)))) {
                    throw new IllegalStateException("The inbox has other hits than the full-text index for " + query);
                }
                hits.add(found.size());
            }
            Figures.print(
                    "queries with the hits of full text",
                    "%d, with a median of %.0f hits and at most %.0f",
                    hits.count(),
                    hits.median(),
                    hits.quantile(1));
        }
    }

    private static Set<String> names(SearchResult result) {
        return result.hits().stream().map(hit -> hit.document().name()).collect(Collectors.toSet());
    }
}
