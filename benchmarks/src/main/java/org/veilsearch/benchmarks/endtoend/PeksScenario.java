package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;

/** An inbox: sending, the latency of a rare word, and how much of what full text finds its keywords find. */
final class PeksScenario {
    private static final int FEW_HITS = 50;
    private static final SearchOptions COUNT =
            SearchOptions.defaults().withLimit(1).withSnippets(false);

    private PeksScenario() {}

    static void run(Mails mails) throws IOException {
        Path mailbox = mails.first(10_000);
        List<Document> documents =
                StreamSupport.stream(Mails.read(mailbox).spliterator(), false).toList();
        try (Deployment deployment = new Deployment("1g")) {
            Path invitation = deployment.folder().resolve("invitation");
            deployment.command("1g", "create", "inbox", "--scheme", "peks");
            deployment.command("1g", "invite", "inbox", "-o", invitation);
            Figures.print("send 10,000 mails", "%.1f s", deployment.command("1g", "send", invitation, mailbox));
            Figures.print("tags", "%,d bytes", deployment.indexBytes());
            DocumentCollection inbox = deployment.open("inbox");
            KeywordPolicy policy =
                    KeywordPolicy.of(CollectionOptions.of(Scheme.PEKS).keywords(), List.of(), Mails.ANALYSER);
            List<List<String>> keywords = documents.stream()
                    .map(mail -> policy.choose(Mails.ANALYSER, Metadata.of(mail), mail.text()))
                    .toList();
            latency(inbox, keywords, 1);
            latency(inbox, keywords, 2).printLatency("one word with under 50 hits, first page with snippets");

            deployment.command("1g", "create", "text");
            deployment.command("1g", "add", "text", mailbox);
            DocumentCollection text = deployment.open("text");
            List<List<String>> subjects = documents.stream()
                    .map(mail -> Mails.ANALYSER.words(mail.title()))
                    .toList();
            printRecall("recall, a word of a random mail", inbox, text, Mails.queries(mails.terms(10_000), 1, 200, 3));
            printRecall("recall, a word of a random subject", inbox, text, Mails.queries(subjects, 1, 200, 3));
        }
    }

    private static Figures latency(DocumentCollection inbox, List<List<String>> keywords, long seed) {
        Map<String, Long> counts = keywords.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(term -> term, Collectors.counting()));
        Figures latency = new Figures();
        Mails.queries(keywords, 1, 5000, seed).stream()
                .map(words -> words.get(0))
                .filter(word -> counts.getOrDefault(word, 0L) < FEW_HITS)
                .distinct()
                .limit(300)
                .forEach(word -> {
                    if (latency.time(() -> inbox.search(word)).total() != counts.getOrDefault(word, 0L)) {
                        throw new IllegalStateException("The inbox has the wrong number of hits for " + word);
                    }
                });
        return latency;
    }

    private static void printRecall(
            String what, DocumentCollection inbox, DocumentCollection text, List<List<String>> queries) {
        Figures recall = new Figures();
        queries.forEach(words -> recall.add(100.0
                * inbox.search(words.get(0), COUNT).total()
                / text.search(words.get(0), COUNT).total()));
        Figures.print(what, "mean %.0f%%, median %.0f%% of the full-text hits", recall.mean(), recall.median());
    }
}
